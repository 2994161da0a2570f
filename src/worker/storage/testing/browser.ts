import { joinBytes } from "../../../exchange/bytes.ts";
import { type Disk, StorageRefused, type Tabs } from "../host.ts";
import { createStorage } from "../in-turn.ts";

const NOTHING = new Uint8Array();

/** A browser in memory, whose tabs share files and locks. */
export class FakeBrowser {
  files = new Map<string, Uint8Array>();
  time = 1_000_000;
  quota = Infinity;
  refused = false;
  /** Each byte written, each truncation and each flush takes a step. When they run out, the disk stops answering. */
  stepsLeft = Infinity;
  steps = 0;
  private times = new Map<string, number>();
  private flushed = new Map<string, Uint8Array>();
  private handles = new Map<string, object>();
  private locks = new Map<string, object>();
  private listeners = new Map<object, (id: string) => void>();

  get size() {
    return [...this.files.values()].reduce((size, bytes) => size + bytes.length, 0);
  }

  /** Loses what was not flushed. */
  cutPower() {
    this.files = new Map(this.flushed);
  }

  openTab() {
    const tab = {};
    const storage = createStorage({ disk: this.diskOf(tab), tabs: this.tabsOf(tab), now: () => this.time });
    const kill = () => {
      for (const held of [this.handles, this.locks]) for (const [name, by] of held) if (by === tab) held.delete(name);
      this.listeners.delete(tab);
    };
    return { ...storage, kill };
  }

  private take(steps: number) {
    const taken = Math.min(steps, this.stepsLeft);
    this.stepsLeft -= taken;
    this.steps += taken;
    return taken;
  }

  private step() {
    if (this.take(1) === 0) throw new Error("The disk does not answer.");
  }

  private allowed() {
    if (this.refused) throw new StorageRefused();
  }

  diskOf(tab: object): Disk {
    const bytesAt = (path: string) => this.files.get(path) ?? NOTHING;
    const put = (path: string, bytes: Uint8Array) => {
      this.files.set(path, bytes);
      this.times.set(path, this.time);
    };
    return {
      folders: async () => (this.allowed(), [...new Set([...this.files.keys()].map((path) => path.split("/")[0]!))]),
      read: async (folder, name) => (this.allowed(), bytesAt(`${folder}/${name}`)),
      changedAt: async (folder, name) =>
        bytesAt(`${folder}/${name}`).length > 0 ? (this.times.get(`${folder}/${name}`) ?? this.time) : undefined,
      remove: async (folder) => {
        this.allowed();
        for (const path of this.files.keys()) if (path.startsWith(`${folder}/`)) this.files.delete(path);
      },
      open: async (folder, name) => {
        this.allowed();
        const path = `${folder}/${name}`;
        if (this.handles.has(path)) throw new Error(`${path} is open already.`);
        this.handles.set(path, tab);
        return {
          getSize: () => bytesAt(path).length,
          write: (bytes, { at }) => {
            const old = bytesAt(path);
            const fitting = Math.min(bytes.length, Math.max(this.quota - this.size + old.length - at, 0));
            const written = this.take(fitting);
            const gap = new Uint8Array(Math.max(at - old.length, 0));
            put(path, joinBytes([old.subarray(0, at), gap, bytes.subarray(0, written), old.subarray(at + written)]));
            if (written < fitting) this.step();
            return written;
          },
          truncate: (size) => (this.step(), put(path, bytesAt(path).subarray(0, size))),
          flush: () => (this.step(), void this.flushed.set(path, bytesAt(path))),
          close: () => void this.handles.delete(path),
        };
      },
    };
  }

  private tabsOf(tab: object): Tabs {
    return {
      lock: async (name) => {
        // The wait is one turn of the event loop, in which other tabs finish all that they can do.
        if (this.locks.has(name)) await new Promise((resume) => setTimeout(resume));
        if (this.locks.has(name)) return undefined;
        this.locks.set(name, tab);
        return () => void this.locks.delete(name);
      },
      askFor: (id) => this.listeners.forEach((listener, other) => other !== tab && listener(id)),
      whenAskedFor: (listener) => void this.listeners.set(tab, listener),
    };
  }
}
