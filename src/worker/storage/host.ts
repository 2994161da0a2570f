// All that storage needs of a browser. Tests supply one that fails, or dies, at any byte.

/** A file that only this handle can write to. Each call may throw, having done any part of its work. */
export interface OpenFile {
  getSize(): number;
  /** Returns how many bytes it wrote. */
  write(bytes: Uint8Array, options: { at: number }): number;
  truncate(size: number): void;
  flush(): void;
  close(): void;
}

/** A folder for each workspace, with files in it. Reading needs no lock. */
export interface Disk {
  folders(): Promise<string[]>;
  /** Empty if there is no such file. */
  read(folder: string, name: string): Promise<Uint8Array>;
  /** Nothing if the file is missing or empty. */
  changedAt(folder: string, name: string): Promise<number | undefined>;
  /** Makes the folder and the file if need be. */
  open(folder: string, name: string): Promise<OpenFile>;
  remove(folder: string): Promise<void>;
}

/** The browser gives this page no storage at all, as in some private windows. */
export class StorageRefused extends Error {}

export type Unlock = () => void;

export interface Tabs {
  /** Nothing if another tab still has the lock after the wait. A tab that dies lets go of its locks. */
  lock(name: string, waitMs: number): Promise<Unlock | undefined>;
  askFor(id: string): void;
  whenAskedFor(listener: (id: string) => void): void;
}

export interface Host {
  readonly disk: Disk;
  readonly tabs: Tabs;
  now(): number;
}
