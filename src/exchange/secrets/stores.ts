import { oncePer } from "../../engine/collections/memo.ts";
import { SECRET_STORE } from "../../engine/deploy/document/document.ts";
import { type FileEntry, textOf } from "../../engine/files/entry.ts";
import { isWithin, joinPath, parentOf } from "../../engine/files/path.ts";
import type { FileTree } from "../../engine/files/tree.ts";
import { outgoingEntries } from "../outgoing.ts";
import { textKindOf } from "./find.ts";

const BASE = /\bbase["']?[ \t]*:[ \t]*(?:"([^"\n]+)"|'([^'\n]+)'|((?:\$\{[^{}\n]*\}|[^\s,{}#])+))/;

/** Where a store's `base` leads, for a deployment in `folder`. Nothing if it is blank. */
export function storeFolder(folder: string, written: string): string[] {
  const base = written.replace(/^\$\{\s*base\s*(?::([^}]*))?\}/, (_, path = "") => `./${String(path).trim()}`);
  return base.trim() === "" ? [] : [joinPath(base.startsWith("/") ? "" : folder, base)];
}

const basesIn = oncePer((file: FileEntry): string[] =>
  (textOf(file) ?? "")
    .split(SECRET_STORE)
    .slice(1)
    .map((rest) => {
      const [, double, single, plain] = BASE.exec(rest.split(/\bkind["']?[ \t]*:/, 1)[0]!) ?? [];
      return double ?? single ?? plain ?? "";
    }),
);

/** Goes by the words alone, so that a store still counts in a text that is broken, or renamed to `deploy.yaml.bak`. */
export function mentionedStoreFolders(tree: FileTree): string[] {
  return outgoingEntries(tree).flatMap(([path, entry]) =>
    (entry.kind === "file" && textKindOf(path) === "settings" ? basesIn(entry) : [])
      .flatMap((base) => storeFolder(parentOf(path), base))
      .filter((folder) => !isWithin(folder, path)),
  );
}
