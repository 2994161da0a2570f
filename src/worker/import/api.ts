import type { Failure } from "../../exchange/failure.ts";
import type { Picked } from "../../exchange/import.ts";
import type { LinkState } from "../../exchange/link/link.ts";
import type { PackedTree } from "../storage/api.ts";

export type Source =
  | { readonly kind: "zip"; readonly file: File }
  /** `loose` files join a workspace, and a `folder` becomes one. */
  | { readonly kind: "loose" | "folder"; readonly picked: readonly Picked[] }
  /** A `linked` one is taken exactly as it stands, since changes will be written back to it. */
  | { readonly kind: "directory" | "linked"; readonly handle: FileSystemDirectoryHandle }
  | { readonly kind: "link"; readonly fragment: string };

export interface Arrived {
  readonly ok: true;
  readonly files: PackedTree;
  readonly name: string;
  /** The new paths of files whose own were taken. */
  readonly renamed: readonly string[];
  readonly link?: LinkState;
}

/** A worker for one import. Ending it cancels the import and frees its memory, and touches nothing else. */
export interface ImportApi {
  read(source: Source, onProgress: (share: number) => void): Promise<Arrived | Failure>;
}
