import { joinBytes } from "../../exchange/bytes.ts";
import type { SaveState } from "./api.ts";
import { type Disk, type OpenFile, StorageRefused } from "./host.ts";
import { decodeLog, encodeLog, encodeRecord, type Log } from "./log-format.ts";

// A journal is a log that lives in one of two files, since OPFS has no atomic rename in every browser. Compaction
// writes the next generation into the spare file, flushes it, and only then empties the old one. So a kill
// - during an append tears the last record, which was never called saved;
// - while the spare is written leaves it without a whole snapshot, and the old file counts;
// - before the old file is emptied leaves two whole logs, and the higher generation counts.

const SLOTS = [0, 1] as const;
type Slot = (typeof SLOTS)[number];

const READ_ATTEMPTS = 3;

export interface Place {
  readonly disk: Disk;
  readonly folder: string;
  readonly name: string;
}

interface Position {
  readonly slot: Slot;
  readonly generation: number;
  readonly end: number;
}

export type StoredLog = Log & Position;
export type Unreadable = "gone" | "newer" | "damaged";

export async function readJournal({ disk, folder, name }: Place): Promise<StoredLog | Unreadable> {
  // A reader without the lock can see the spare before a compaction and the old file after it, so it looks again.
  for (let attempt = 1; ; attempt++) {
    const logs = await Promise.all(SLOTS.map(async (slot) => decodeLog(await disk.read(folder, `${name}.${slot}`))));
    if (logs.includes("newer")) return "newer";
    const whole = SLOTS.flatMap((slot) => (typeof logs[slot] === "object" ? [{ ...logs[slot], slot }] : []));
    const [latest] = whole.sort((a, b) => b.generation - a.generation);
    if (latest) return latest;
    if (attempt === READ_ATTEMPTS) return logs.includes("damaged") ? "damaged" : "gone";
  }
}

export async function journalChangedAt({ disk, folder, name }: Place): Promise<number | undefined> {
  const times = await Promise.all(SLOTS.map((slot) => disk.changedAt(folder, `${name}.${slot}`)));
  return Math.max(...times.map((time) => time ?? 0)) || undefined;
}

export function failureOf(thrown: unknown): SaveState {
  if (thrown instanceof StorageRefused) return "memory-only";
  return thrown instanceof Error && thrown.name === "QuotaExceededError" ? "quota" : "failed";
}

/** Writes one journal. Its owner must hold the lock that covers it. */
export class Journal {
  private readonly place: Place;
  private readonly snapshot: () => readonly Uint8Array[];
  private position: Position | undefined;
  private files: Record<Slot, OpenFile> | undefined;
  /** The records that are not on disk, or `snapshot` if only a new one can bring the disk up to date. */
  private unsaved: Uint8Array[] | "snapshot";

  /** `snapshot` gives the state after every record so far, in parts. */
  constructor(place: Place, stored: StoredLog | undefined, snapshot: () => readonly Uint8Array[]) {
    this.place = place;
    this.snapshot = snapshot;
    this.position = stored && { slot: stored.slot, generation: stored.generation, end: stored.end };
    this.unsaved = stored ? [] : "snapshot";
  }

  get exists(): boolean {
    return this.position !== undefined;
  }

  get saved(): boolean {
    return this.unsaved !== "snapshot" && this.unsaved.length === 0;
  }

  add(record: Uint8Array): void {
    if (this.unsaved !== "snapshot") this.unsaved.push(encodeRecord(record));
  }

  /** For a change of state that no record describes. */
  supersede(): void {
    this.unsaved = "snapshot";
  }

  async save(): Promise<SaveState> {
    if (this.saved) return "saved";
    return this.writing((files) => {
      if (this.unsaved === "snapshot" || !this.position) return this.writeSnapshot(files);
      const bytes = joinBytes(this.unsaved);
      writeDurably(files[this.position.slot], bytes, this.position.end);
      this.position = { ...this.position, end: this.position.end + bytes.length };
      this.unsaved = [];
    });
  }

  /** If this fails, as it does without room for two copies, the log goes on as it was. */
  async compact(): Promise<void> {
    await this.writing((files) => this.writeSnapshot(files));
  }

  close(): void {
    if (this.files) for (const slot of SLOTS) this.files[slot].close();
    this.files = undefined;
  }

  private async writing(write: (files: Record<Slot, OpenFile>) => void): Promise<SaveState> {
    try {
      write(this.files ?? (await this.open()));
      return "saved";
    } catch (thrown) {
      // The files may now hold any part of that write. Opening them again cuts it off, which also frees its space;
      // if even that fails, the next write opens them first.
      this.close();
      await this.open().catch(() => this.close());
      return failureOf(thrown);
    }
  }

  /** Leaves nothing but the whole records: a torn tail would hide new ones, and a whole spare would outrank them. */
  private async open(): Promise<Record<Slot, OpenFile>> {
    const { disk, folder, name } = this.place;
    const first = await disk.open(folder, `${name}.0`);
    const second = await disk.open(folder, `${name}.1`).catch((thrown: unknown) => {
      first.close();
      throw thrown;
    });
    const files = (this.files = { 0: first, 1: second });
    if (this.position && files[this.position.slot].getSize() < this.position.end) {
      // The browser has cleared the site's files under us.
      this.position = undefined;
      this.supersede();
    }
    for (const slot of SLOTS) cut(files[slot], slot === this.position?.slot ? this.position.end : 0);
    return files;
  }

  private writeSnapshot(files: Record<Slot, OpenFile>): void {
    const [old, slot] = this.position?.slot === 0 ? SLOTS : ([1, 0] as const);
    const generation = (this.position?.generation ?? 0) + 1;
    const bytes = encodeLog(generation, this.snapshot());
    writeDurably(files[slot], bytes, 0);
    this.position = { slot, generation, end: bytes.length };
    this.unsaved = [];
    cut(files[old], 0);
  }
}

function writeDurably(file: OpenFile, bytes: Uint8Array, at: number): void {
  // Firefox reports a full quota by writing less than it was given.
  if (file.write(bytes, { at }) !== bytes.length) throw new DOMException("A write fell short.", "QuotaExceededError");
  file.flush();
}

function cut(file: OpenFile, size: number): void {
  if (file.getSize() === size) return;
  file.truncate(size);
  file.flush();
}
