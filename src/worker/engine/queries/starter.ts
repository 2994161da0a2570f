import { FileTree } from "../../../engine/files/tree.ts";
import { packTree } from "../../../exchange/pack.ts";
import type { PackedTree } from "../../storage/api.ts";
import type { Handlers } from "../api.ts";
import { STARTER } from "../starter.ts";

export const starterQueries = {
  starterFiles: (): PackedTree => packTree(FileTree.ofTexts(STARTER)),
} satisfies Handlers;
