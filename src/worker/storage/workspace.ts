import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { applyOperation, type Operation } from "../../engine/files/operation.ts";
import { FileTree } from "../../engine/files/tree.ts";
import { packTree } from "../../exchange/pack.ts";
import type { PackedTree, SaveState } from "./api.ts";
import { recordOf, replay, replayCost } from "./file-records.ts";
import { History } from "./history.ts";
import { type Host, StorageRefused } from "./host.ts";
import { Journal, type Place, readJournal, type StoredLog, type Unreadable } from "./journal.ts";

export const CHECKPOINT_INTERVAL_MS = 5 * 60 * 1000;

/** A log is compacted once its records cost more to replay than its snapshot, and at least this much. */
const MIN_REPLAY_COST = 512 * 1024;

function newId(): string {
  return bytesToHex(randomBytes(8));
}

export function filesPlace({ disk }: Host, id: string): Place {
  return { disk, folder: id, name: "files" };
}

/** One workspace in memory, and its way to the disk. Only the holder of its lock may call what writes. */
export class Workspace {
  readonly id: string;
  changedAt: number;
  private readonly host: Host;
  private readonly journal: Journal;
  /** Opening only passes the files on, so a log is not replayed until its tree is needed. */
  private files: FileTree | StoredLog;
  /** Read when first needed, since opening does not need it. */
  private loadedHistory: History | undefined;
  private snapshotBytes: number;
  private replayCost: number;

  private constructor(host: Host, id: string, files: FileTree | StoredLog) {
    const stored = files instanceof FileTree ? undefined : files;
    this.host = host;
    this.id = id;
    this.files = files;
    this.changedAt = host.now();
    this.snapshotBytes = stored?.snapshot.length ?? 0;
    this.replayCost = stored?.records.reduce((cost, record) => cost + replayCost(record), 0) ?? 0;
    this.journal = new Journal(filesPlace(host, id), stored, () => {
      const snapshot = this.packed();
      this.snapshotBytes = snapshot.length;
      return [snapshot];
    });
  }

  static create(host: Host, tree: FileTree, id = newId()): Workspace {
    const workspace = new Workspace(host, id, tree);
    workspace.loadedHistory = new History(workspace.historyPlace());
    return workspace;
  }

  static async read(host: Host, id: string): Promise<Workspace | Unreadable> {
    try {
      const stored = await readJournal(filesPlace(host, id));
      return typeof stored === "string" ? stored : new Workspace(host, id, stored);
    } catch (thrown) {
      return thrown instanceof StorageRefused ? "gone" : "damaged";
    }
  }

  get saved(): boolean {
    return this.journal.saved;
  }

  get tree(): FileTree {
    if (!(this.files instanceof FileTree)) this.files = replay(this.files);
    return this.files;
  }

  packed(): PackedTree {
    const { files } = this;
    return files instanceof FileTree || files.records.length > 0 ? packTree(this.tree) : files.snapshot;
  }

  apply(operation: Operation): void {
    const after = applyOperation(this.tree, operation);
    const record = recordOf(operation, this.tree, after);
    this.journal.add(record);
    this.replayCost += replayCost(record);
    this.files = after;
    this.changedAt = this.host.now();
  }

  async save(): Promise<SaveState> {
    const state = await this.journal.save();
    if (state === "saved" && this.replayCost > Math.max(this.snapshotBytes, MIN_REPLAY_COST)) {
      // Also after a failure, or a nearly full disk would cost a whole snapshot at every keystroke.
      this.replayCost = 0;
      await this.journal.compact();
    }
    return state;
  }

  async history(): Promise<History> {
    return (this.loadedHistory ??= await History.read(this.historyPlace()));
  }

  /** Saves the checkpoints that an earlier failure left in memory. */
  async saveHistory(): Promise<void> {
    await this.loadedHistory?.save();
  }

  /** False if there is no room for another named one. */
  async addCheckpoint(label: string, named: boolean, tree = this.tree): Promise<boolean> {
    return (await this.history()).add({ id: newId(), label, named, madeAt: this.host.now() }, tree);
  }

  async checkpointIsDue(): Promise<boolean> {
    const [latest] = (await this.history()).list();
    return !latest || this.host.now() - latest.madeAt >= CHECKPOINT_INTERVAL_MS;
  }

  /** After its files were deleted: the next save writes everything. */
  async startOver(): Promise<void> {
    this.journal.supersede();
    (await this.history()).startOver();
  }

  close(): void {
    this.journal.close();
  }

  private historyPlace(): Place {
    return { disk: this.host.disk, folder: this.id, name: "history" };
  }
}
