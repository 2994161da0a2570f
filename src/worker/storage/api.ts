import type { Operation } from "../../engine/files/operation.ts";

/** A whole tree as one buffer (`exchange/pack.ts`), so that it passes between threads without being walked. */
export type PackedTree = Uint8Array;

export interface WorkspaceInfo {
  readonly id: string;
  readonly name: string;
  /** Milliseconds since 1970. */
  readonly changedAt: number;
}

export type Opened =
  | { readonly state: "open"; readonly name: string; readonly files: PackedTree }
  /** Another tab has it open for writing. */
  | { readonly state: "elsewhere"; readonly name: string; readonly files: PackedTree }
  | { readonly state: "gone" }
  /** Written by a newer Drydock, or damaged before its first whole snapshot. It is left untouched. */
  | { readonly state: "newer" | "damaged" };

/** `saved` is said only of what has been flushed to disk, along with everything before it. */
export type SaveState = "saved" | "memory-only" | "quota" | "failed";

export interface Checkpoint {
  readonly id: string;
  readonly label: string;
  readonly named: boolean;
  readonly madeAt: number;
}

export interface StorageEvents {
  /** Another tab took the open workspace over. All that was appended here before is on disk. */
  onLost(): void;
}

/** The storage worker. It has one workspace open at a time, and handles calls strictly in order. */
export interface StorageApi {
  listen(onLost: StorageEvents["onLost"]): Promise<void>;
  /** Most recently changed first. */
  list(): Promise<WorkspaceInfo[]>;
  /** The workspaces that were left with changes that are not on disk. */
  stranded(): Promise<WorkspaceInfo[]>;
  /** A name that is taken gets a number. Without storage the workspace lives in memory, and `save` says so. */
  create(name: string, files: PackedTree): Promise<string>;
  /**
   * Closes the workspace that was open. With `takeOver`, the tab that has this one hands it over first; if
   * it cannot save its work, or does not answer, the result is still `elsewhere`.
   */
  open(id: string, takeOver?: boolean): Promise<Opened>;
  /**
   * After a crash: opens the workspace again, or makes it anew if it is gone, and brings it up to these files.
   * A tab that was not its `writer`, or has lost it meanwhile, writes nothing.
   */
  resume(id: string, name: string, files: PackedTree, writer: boolean): Promise<"open" | "elsewhere">;
  /** `failed` for a workspace that another tab has: the operation then reaches only `snapshot()`. */
  append(operation: Operation): Promise<SaveState>;
  /** Tries again to write whatever is not on disk yet. */
  save(): Promise<SaveState>;
  /** The open workspace after every operation so far, or another one as stored. */
  snapshot(id?: string): Promise<PackedTree | undefined>;
  rename(id: string, name: string): Promise<void>;
  /** Frees its space at once; `recover` undoes it for as long as the page lives. False if another tab has the workspace open. */
  remove(id: string): Promise<boolean>;
  recover(id: string): Promise<void>;
  /** Newest first. */
  checkpoints(): Promise<Checkpoint[]>;
  /** Named ones stay until they are removed, so one more is refused (`full`) once they fill the history. */
  checkpoint(label: string, named?: boolean): Promise<SaveState | "full">;
  removeCheckpoint(id: string): Promise<void>;
  checkpointFiles(id: string): Promise<PackedTree | undefined>;
}
