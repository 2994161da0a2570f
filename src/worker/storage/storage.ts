import type { Operation } from "../../engine/files/operation.ts";
import { diffTrees } from "../../engine/files/plan.ts";
import { viewTree } from "../../exchange/pack.ts";
import type { Opened, PackedTree, SaveState, WorkspaceInfo } from "./api.ts";
import type { Host, Unlock } from "./host.ts";
import { failureOf, journalChangedAt } from "./journal.ts";
import { Names } from "./names.ts";
import { filesPlace, Workspace } from "./workspace.ts";

// The races between tabs, and what settles each:
// - Two writers. Only the holder of a workspace's lock writes, and it reads the log after it has the lock.
// - A reload. The old page's lock can outlive the new page's start, so a lock is waited for briefly.
// - Taking over. The holder is asked, never robbed. The request queues behind the operations that it has received;
//   it saves them, closes its files, and only then lets go. If it cannot save, or is frozen, it keeps the workspace.
// - An operation that was on its way during the hand-over is not written, and is answered with `failed`.
// - Leaving a workspace that could not be saved. It stays in memory and stays locked, so catching up later can
//   overwrite nobody.

const RELOAD_WAIT_MS = 600;
const HAND_OVER_WAIT_MS = 3000;

export class Storage {
  onLost: (() => void) | undefined;
  /** The open workspace. It is only a copy to read unless it is also `owned`. */
  current: Workspace | undefined;
  private readonly host: Host;
  private readonly names: Names;
  /** The open workspace and any that are not on disk. A new one has no lock until it is first saved. */
  private readonly owned = new Map<string, { readonly workspace: Workspace; unlock?: Unlock | undefined }>();
  private readonly removed = new Map<string, { readonly workspace: Workspace; readonly name: string }>();

  constructor(host: Host) {
    this.host = host;
    this.names = new Names(host);
  }

  async list(): Promise<WorkspaceInfo[]> {
    const ids = new Set([...(await this.host.disk.folders().catch(() => [])), ...this.owned.keys()]);
    const found = await Promise.all(
      [...ids].map(async (id) => {
        const changedAt = await this.changedAt(id);
        return changedAt === undefined ? [] : [{ id, name: await this.names.of(id), changedAt }];
      }),
    );
    return found.flat().sort((a, b) => b.changedAt - a.changedAt);
  }

  async create(name: string, files: PackedTree): Promise<string> {
    const workspace = Workspace.create(this.host, viewTree(files));
    const taken = new Set((await this.list()).map((each) => each.name));
    let free = name;
    for (let number = 2; taken.has(free); number++) free = `${name} ${number}`;
    await this.adopt(workspace, free);
    return workspace.id;
  }

  async stranded(): Promise<WorkspaceInfo[]> {
    const left = [...this.owned.values()].map(({ workspace }) => workspace).filter((each) => each !== this.current);
    return Promise.all(left.map(async ({ id, changedAt }) => ({ id, name: await this.names.of(id), changedAt })));
  }

  async resume(id: string, name: string, files: PackedTree, writer: boolean): Promise<"open" | "elsewhere"> {
    const tree = viewTree(files);
    if (writer && (await this.open(id, false)).state === "gone") {
      await this.adopt(Workspace.create(this.host, tree, id), name);
      await this.open(id, false);
    }
    const workspace = writer ? this.writable() : undefined;
    if (!workspace) {
      this.current = Workspace.create(this.host, tree, id);
      return "elsewhere";
    }
    const changes = diffTrees(workspace.tree, tree);
    if (changes.length > 0) {
      // Another tab may have written to it in between.
      await workspace.addCheckpoint("Before recovering from a crash", false);
      workspace.apply({ kind: "changes", changes });
    }
    return "open";
  }

  async open(id: string, takeOver: boolean): Promise<Opened> {
    const left = this.current;
    this.current = undefined;
    if (left && left.id !== id) await this.letGo(left.id);

    const workspace = this.owned.get(id)?.workspace ?? (await this.claim(id, takeOver));
    if (typeof workspace === "string") return { state: workspace };
    this.current = workspace;
    const state = this.owned.has(id) ? "open" : "elsewhere";
    return { state, name: await this.names.of(id), files: workspace.packed() };
  }

  async append(operation: Operation): Promise<SaveState> {
    const workspace = this.current;
    if (!workspace) return "failed";
    const before = workspace.tree;
    workspace.apply(operation);
    const state = await this.save(workspace.id);
    // Trouble with the history does not make saved files unsaved.
    if (this.owned.has(workspace.id) && (await workspace.checkpointIsDue().catch(() => false))) {
      await workspace.addCheckpoint("While editing", false, before);
      if (state === "saved") await workspace.saveHistory();
    }
    return state;
  }

  /** The state is that of the open workspace, or else of one that was left unsaved. */
  async saveAll(): Promise<SaveState> {
    let state = this.current ? await this.save(this.current.id) : "saved";
    if (state === "saved" && this.current) await this.current.saveHistory();
    for (const id of this.owned.keys()) {
      const other = id === this.current?.id ? state : await this.letGo(id);
      if (!this.current && other !== "saved") state = other;
    }
    for (const id of this.names.unsavedIds()) if (!this.owned.has(id)) await this.names.save(id);
    return state;
  }

  async snapshot(id: string | undefined): Promise<PackedTree | undefined> {
    const workspace =
      id === undefined ? this.current : (this.owned.get(id)?.workspace ?? (await Workspace.read(this.host, id)));
    return typeof workspace === "object" ? workspace.packed() : undefined;
  }

  async rename(id: string, name: string): Promise<void> {
    if ((await this.changedAt(id)) === undefined) return;
    this.names.set(id, name);
    await this.names.save(id);
  }

  async remove(id: string): Promise<boolean> {
    const owned = this.owned.get(id);
    const unlock = owned ? owned.unlock : await this.host.tabs.lock(id, RELOAD_WAIT_MS);
    if (!owned && !unlock) return false;
    try {
      const workspace = owned?.workspace ?? (await Workspace.read(this.host, id));
      if (typeof workspace === "object") {
        await workspace.history();
        workspace.close();
        this.removed.set(id, { workspace, name: await this.names.of(id) });
      }
      await this.host.disk.remove(id).catch((thrown: unknown) => {
        if (failureOf(thrown) !== "memory-only") throw thrown;
      });
    } catch (thrown) {
      if (!owned) unlock?.();
      throw thrown;
    }
    unlock?.();
    this.owned.delete(id);
    this.names.forget(id);
    if (this.current?.id === id) this.current = undefined;
    return true;
  }

  async recover(id: string): Promise<void> {
    const removed = this.removed.get(id);
    if (!removed) return;
    this.removed.delete(id);
    await removed.workspace.startOver();
    await this.adopt(removed.workspace, removed.name);
  }

  async checkpoint(label: string, named: boolean): Promise<SaveState | "full"> {
    const workspace = this.writable();
    if (!workspace) return "failed";
    if (!(await workspace.addCheckpoint(label, named))) return "full";
    const state = await this.save(workspace.id);
    return state === "saved" ? (await workspace.history()).save() : state;
  }

  async removeCheckpoint(id: string): Promise<void> {
    (await this.writable()?.history())?.remove(id);
    await this.saveAll();
  }

  async handOver(id: string): Promise<void> {
    if (!this.owned.has(id)) return;
    if ((await this.letGo(id)) === "saved" && this.current?.id === id) this.onLost?.();
  }

  private writable(): Workspace | undefined {
    return this.current && this.owned.get(this.current.id)?.workspace;
  }

  private async changedAt(id: string): Promise<number | undefined> {
    const workspace = this.owned.get(id)?.workspace;
    if (workspace && !workspace.saved) return workspace.changedAt;
    return (await journalChangedAt(filesPlace(this.host, id)).catch(() => undefined)) ?? workspace?.changedAt;
  }

  private async adopt(workspace: Workspace, name: string): Promise<void> {
    this.owned.set(workspace.id, { workspace });
    this.names.set(workspace.id, name);
    await this.letGo(workspace.id);
  }

  /** Reads a workspace, and owns it if its lock can be had. */
  private async claim(id: string, takeOver: boolean): ReturnType<typeof Workspace.read> {
    const { tabs } = this.host;
    if (takeOver) tabs.askFor(id);
    const unlock = await tabs.lock(id, takeOver ? HAND_OVER_WAIT_MS : RELOAD_WAIT_MS).catch(() => undefined);
    const workspace = await Workspace.read(this.host, id);
    if (typeof workspace === "string") unlock?.();
    else if (unlock) this.owned.set(id, { workspace, unlock });
    return workspace;
  }

  private async save(id: string): Promise<SaveState> {
    const owned = this.owned.get(id);
    if (!owned) return "failed";
    try {
      owned.unlock ??= await this.host.tabs.lock(id, RELOAD_WAIT_MS);
    } catch (thrown) {
      return failureOf(thrown);
    }
    const state = owned.unlock ? await owned.workspace.save() : "failed";
    return state === "saved" ? this.names.save(id) : state;
  }

  /** Saves a workspace and gives up its lock. One that cannot be saved is kept. */
  private async letGo(id: string): Promise<SaveState> {
    const state = await this.save(id);
    const owned = this.owned.get(id);
    if (!owned || state !== "saved") return state;
    await owned.workspace.saveHistory();
    owned.workspace.close();
    owned.unlock?.();
    this.owned.delete(id);
    return state;
  }
}
