import { FileTree } from "../../engine/files/tree.ts";
import { decodeUtf8, encodeUtf8 } from "../../engine/text/utf8.ts";
import { joinBytes, lengthOf, uint32, uint32At, UINT32_BYTES } from "../../exchange/bytes.ts";
import { packDifference, packTree, unpackEntries } from "../../exchange/pack.ts";
import type { Checkpoint, SaveState } from "./api.ts";
import { Journal, type Place, readJournal, type StoredLog } from "./journal.ts";

// A checkpoint is stored as two sized parts: its description in JSON, and a pack of what differs from the checkpoint
// before it. A record of the history's log is one checkpoint, and the snapshot is several in a row.

export const HISTORY_LIMITS = {
  automatic: 60,
  /** Beyond the oldest checkpoint, which is a whole copy. */
  bytes: 32 * 1024 * 1024,
} as const;

/** Dropping a checkpoint rewrites the history, so room is made for several at once. */
const SHARE_KEPT = 0.75;

interface Kept {
  readonly checkpoint: Checkpoint;
  readonly tree: FileTree;
  /** Of its difference from the one before. That of the oldest does not count. */
  readonly bytes: number;
}

/** A workspace's checkpoints. In memory as on disk, they share the files that did not change. */
export class History {
  /** Oldest first. */
  private kept: Kept[];
  /** None if a newer Drydock wrote the history. */
  private readonly journal: Journal | undefined;

  constructor(place: Place, stored?: StoredLog | "newer") {
    this.kept = typeof stored === "object" ? decode([stored.snapshot, ...stored.records]) : [];
    const snapshot = (): Uint8Array[] => this.kept.flatMap((each, index) => encode(each, this.kept[index - 1]));
    this.journal = stored === "newer" ? undefined : new Journal(place, stored, snapshot);
  }

  static async read(place: Place): Promise<History> {
    const stored = await readJournal(place);
    return new History(place, stored === "gone" || stored === "damaged" ? undefined : stored);
  }

  /** Newest first. */
  list(): Checkpoint[] {
    return this.kept.map(({ checkpoint }) => checkpoint).reverse();
  }

  treeOf(id: string): FileTree | undefined {
    return this.kept.find(({ checkpoint }) => checkpoint.id === id)?.tree;
  }

  /** False if it is a named one, and those alone would pass the limit. */
  add(checkpoint: Checkpoint, tree: FileTree): boolean {
    if (checkpoint.named) {
      const named = [...this.kept.filter((each) => each.checkpoint.named), { checkpoint, tree, bytes: 0 }];
      if (sizeOf(named.map((each, index) => measured(each, named[index - 1]))) > HISTORY_LIMITS.bytes) return false;
    }
    const previous = this.kept.at(-1);
    // The first is a whole copy, which the snapshot would only encode again.
    const record = previous && joinBytes(encode({ checkpoint, tree }, previous));
    this.kept.push({ checkpoint, tree, bytes: record?.length ?? 0 });
    if (record) this.journal?.add(record);
    else this.journal?.supersede();
    if (this.exceeds(1)) this.makeRoom();
    return true;
  }

  remove(id: string): void {
    const index = this.kept.findIndex(({ checkpoint }) => checkpoint.id === id);
    if (index < 0) return;
    this.kept.splice(index, 1);
    const next = this.kept[index];
    if (next) this.kept[index] = measured(next, this.kept[index - 1]);
    this.journal?.supersede();
  }

  startOver(): void {
    this.journal?.supersede();
  }

  async save(): Promise<SaveState> {
    if (!this.journal) return "memory-only";
    if (this.kept.length === 0 && !this.journal.exists) return "saved";
    const state = await this.journal.save();
    this.journal.close();
    return state;
  }

  /** The oldest automatic ones go. The newest stays whatever its size, since it may be about to undo a deletion. */
  private makeRoom(): void {
    for (const { checkpoint } of this.automatic().slice(0, -1)) {
      if (!this.exceeds(SHARE_KEPT)) return;
      this.remove(checkpoint.id);
    }
  }

  private exceeds(share: number): boolean {
    return (
      this.automatic().length > HISTORY_LIMITS.automatic * share || sizeOf(this.kept) > HISTORY_LIMITS.bytes * share
    );
  }

  private automatic(): Kept[] {
    return this.kept.filter(({ checkpoint }) => !checkpoint.named);
  }
}

function sizeOf(kept: readonly Kept[]): number {
  return kept.slice(1).reduce((size, { bytes }) => size + bytes, 0);
}

function measured(each: Kept, previous: Kept | undefined): Kept {
  return previous ? { ...each, bytes: lengthOf(encode(each, previous)) } : each;
}

function encode({ checkpoint, tree }: Omit<Kept, "bytes">, previous: Kept | undefined): Uint8Array[] {
  const files = previous ? packDifference(previous.tree, tree) : packTree(tree);
  return [encodeUtf8(JSON.stringify(checkpoint)), files].flatMap((part) => [uint32(part.length), part]);
}

function decode(runs: readonly Uint8Array[]): Kept[] {
  const kept: Kept[] = [];
  for (const run of runs) {
    let offset = 0;
    const nextPart = (): Uint8Array => {
      const start = offset + UINT32_BYTES;
      offset = start + uint32At(run, offset);
      return run.subarray(start, offset);
    };
    while (offset < run.length) {
      const start = offset;
      const checkpoint = JSON.parse(decodeUtf8(nextPart())!) as Checkpoint;
      const tree = (kept.at(-1)?.tree ?? FileTree.empty).withAll(unpackEntries(nextPart(), "subarray"));
      kept.push({ checkpoint, tree, bytes: offset - start });
    }
  }
  return kept;
}
