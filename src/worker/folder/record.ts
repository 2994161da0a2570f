import { del, get, set } from "idb-keyval";

/** What is remembered of a linked folder, in IndexedDB. It is a stored format. */
export interface FolderRecord {
  /** The print of each path when both sides last agreed on it. */
  readonly base: Map<string, string>;
  /** The print of each file on disk, which holds while its size and time do. */
  readonly seen: Map<string, { readonly stamp: string; readonly print: string }>;
  /** The prints that a write-back set out to write. If any are here at the start of the next, it was cut short. */
  readonly writing: Map<string, string>;
}

const keyOf = (workspaceId: string): string => `folder-record/${workspaceId}`;

export async function readFolderRecord(workspaceId: string): Promise<FolderRecord> {
  return (await get<FolderRecord>(keyOf(workspaceId))) ?? { base: new Map(), seen: new Map(), writing: new Map() };
}

export function writeFolderRecord(workspaceId: string, record: FolderRecord | undefined): Promise<void> {
  return record ? set(keyOf(workspaceId), record) : del(keyOf(workspaceId));
}
