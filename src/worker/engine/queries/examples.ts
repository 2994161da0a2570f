import { FileTree } from "../../../engine/files/tree.ts";
import { packTree } from "../../../exchange/pack.ts";
import type { PackedTree } from "../../storage/api.ts";
import type { Handlers } from "../api.ts";
import { type Example, EXAMPLES } from "../examples.ts";

export const exampleQueries = {
  examples: (): Omit<Example, "files">[] => EXAMPLES.map(({ id, name, about, open }) => ({ id, name, about, open })),

  exampleFiles: (_: unknown, { id }: { id: string }): PackedTree =>
    packTree(FileTree.ofTexts(EXAMPLES.find((each) => each.id === id)!.files)),

  noFiles: (): PackedTree => packTree(FileTree.empty),
} satisfies Handlers;
