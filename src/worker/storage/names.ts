import { decodeUtf8, encodeUtf8 } from "../../engine/text/utf8.ts";
import type { SaveState } from "./api.ts";
import type { Host } from "./host.ts";
import { failureOf, Journal, type Place, readJournal } from "./journal.ts";

const LOCK_WAIT_MS = 1000;

/**
 * Each workspace's name has a small journal and a lock of its own, so that listing reads no files, and any tab can
 * rename any workspace.
 */
export class Names {
  private readonly host: Host;
  private readonly unsaved = new Map<string, string>();

  constructor(host: Host) {
    this.host = host;
  }

  async of(id: string): Promise<string> {
    const unsaved = this.unsaved.get(id);
    if (unsaved !== undefined) return unsaved;
    const stored = await readJournal(this.placeOf(id)).catch(() => "damaged" as const);
    if (stored === "newer") return "Workspace of a newer Drydock";
    return (typeof stored === "object" ? decodeUtf8(stored.snapshot) : undefined) ?? "Recovered workspace";
  }

  set(id: string, name: string): void {
    this.unsaved.set(id, name);
  }

  forget(id: string): void {
    this.unsaved.delete(id);
  }

  async save(id: string): Promise<SaveState> {
    const name = this.unsaved.get(id);
    if (name === undefined) return "saved";
    const state = await this.write(id, name).catch(failureOf);
    if (state === "saved") this.forget(id);
    return state;
  }

  unsavedIds(): string[] {
    return [...this.unsaved.keys()];
  }

  private async write(id: string, name: string): Promise<SaveState> {
    const unlock = await this.host.tabs.lock(`${id}/name`, LOCK_WAIT_MS);
    if (!unlock) return "failed";
    try {
      const stored = await readJournal(this.placeOf(id));
      if (stored === "newer") return "failed";
      const journal = new Journal(this.placeOf(id), typeof stored === "object" ? stored : undefined, () => [
        encodeUtf8(name),
      ]);
      journal.supersede();
      return await journal.save().finally(() => journal.close());
    } finally {
      unlock();
    }
  }

  private placeOf(id: string): Place {
    return { disk: this.host.disk, folder: id, name: "name" };
  }
}
