import { FileTree } from "../../../engine/files/tree.ts";
import { packTree } from "../../../exchange/pack.ts";
import type { PackedTree } from "../../storage/api.ts";
import type { Handlers } from "../api.ts";

const STARTER = import.meta.glob<string>("./**/*", {
  base: "/fixtures/starter",
  query: "?raw",
  import: "default",
  eager: true,
  exhaustive: true,
});

export const starterQueries = {
  /** The example that a first visit opens. */
  starterFiles: (): PackedTree => packTree(FileTree.ofTexts(STARTER)),
  noFiles: (): PackedTree => packTree(FileTree.empty),
} satisfies Handlers;
