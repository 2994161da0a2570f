import type { Data } from "./data.ts";
import type { NodePath } from "./node.ts";

/** `set` and `insert` make the maps and the list on their way. `remove` and `rename` pass over what is not there. */
export type YamlChange =
  | { readonly op: "set"; readonly path: NodePath; readonly value: Data }
  | { readonly op: "insert"; readonly path: NodePath; readonly value: Data; readonly index?: number }
  | { readonly op: "remove"; readonly path: NodePath }
  | { readonly op: "rename"; readonly path: NodePath; readonly name: string };
