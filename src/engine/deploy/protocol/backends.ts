import { textOf } from "../../files/entry.ts";
import type { FileTree } from "../../files/tree.ts";
import type { Environment } from "../../text/need.ts";
import { READ_FAILURES, readConfined } from "../settings/confined.ts";
import type { Lifecycle } from "./registry.ts";

/** The value of a `secret.Store/env`. */
export function envStore(environment: Environment): Lifecycle {
  return { lookUp: (name) => environment.get(name) };
}

/** The value of a `secret.Store/file`: one file for each secret, below a tree folder. The tree is asked for at each use. */
export function fileStore(tree: () => FileTree, folder: string): Lifecycle {
  return {
    lookUp(name) {
      const file = readConfined(tree(), folder, name);
      if (file === "missing") return undefined;
      if (typeof file === "string") throw new Error(`The secret file "${name}" ${READ_FAILURES[file]}.`);
      const text = textOf(file);
      if (text === undefined) throw new Error(`The secret file "${name}" is not UTF-8 text.`);
      let end = text.length;
      while (text[end - 1] === "\n" || text[end - 1] === "\r") end--;
      return text.slice(0, end);
    },
  };
}
