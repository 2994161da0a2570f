import type { FileTree } from "../../files/tree.ts";
import { type Diagnostic, error, warning } from "../../text/diagnostic.ts";
import { suggesting } from "../../text/suggest.ts";
import { contentSpan, fieldOf, itemsOf, pairsOf, stringOf, type YamlNode } from "../../yaml/node.ts";
import type { Report } from "../faults.ts";
import { referenceLocator } from "../settings/expand.ts";
import { expansionOf, isOpaque, knownText, shownText } from "../settings/expanded.ts";
import { BOARD_SCHEME, referencesIn } from "../settings/references.ts";
import { END } from "./schema.ts";

/** Only so many unknown names in one graph get a "did you mean", which compares each with every node. */
const MAX_SUGGESTIONS = 20;

/** Checks that the entry and the edges name nodes, and that each node can be reached. */
export function checkShape(graph: YamlNode, report: Report): void {
  const ids = itemsOf(fieldOf(graph, "nodes")).flatMap((node) => fieldOf(node, "id") ?? []);
  if (ids.length === 0 || ids.some(isOpaque)) return;
  const successors = new Map(ids.map((id) => [knownText(id), [] as string[]]));
  let unresolved = 0;
  const resolve = (node: YamlNode | undefined, field: string): string | undefined => {
    const id = knownText(node);
    if (id && (successors.has(id) || (id === END && field === "to"))) return id;
    if (id) report(unknownNode(node!, field, unresolved < MAX_SUGGESTIONS ? ids : []));
    unresolved++;
    return undefined;
  };

  const entry = resolve(fieldOf(graph, "entry"), "entry");
  for (const edge of itemsOf(fieldOf(graph, "edges"))) {
    const [from, to] = [resolve(fieldOf(edge, "from"), "from"), resolve(fieldOf(edge, "to"), "to")];
    if (from && to) successors.get(from)!.push(to);
  }
  // What a broken edge cuts off would only echo its fault.
  if (unresolved > 0) return;
  const reached = new Set([entry]);
  for (const id of reached) for (const next of successors.get(id) ?? []) reached.add(next);
  for (const id of ids) {
    if (reached.has(knownText(id))) continue;
    const message = `No path from the entry reaches the node "${shownText(id)}". Add an edge to it, or remove it.`;
    report(warning("graph-unreachable", message, contentSpan(id)));
  }
}

function unknownNode(node: YamlNode, field: string, ids: readonly YamlNode[]): Diagnostic {
  const ending = field === "to" ? ` To end the run, write ${END}.` : "";
  const fault = error(
    "deploy.unknown-node",
    `${field} is "${shownText(node)}", but no node has that id.${ending}`,
    contentSpan(node),
  );
  return expansionOf(node) ? fault : suggesting(fault, shownText(node), ids.map(shownText));
}

/** Nothing expands a graph file, so a reference in one stays as it is. */
export function checkFileReferences(node: YamlNode, tree: FileTree, report: Report): void {
  for (const pair of pairsOf(node)) checkFileReferences(pair.value, tree, report);
  for (const item of itemsOf(node)) checkFileReferences(item, tree, report);
  const text = stringOf(node);
  if (node.kind !== "scalar" || text === undefined) return;
  const stray = referencesIn(text).find(
    ({ scheme, escaped, flaw }) => !escaped && flaw !== "unterminated" && scheme !== BOARD_SCHEME,
  );
  if (!stray) return;
  const reference = text.slice(stray.start, stray.end);
  const message = `${reference} stays as it is: a graph file is not expanded. Use \${board:…}, or write the graph in the engine's settings.`;
  report(warning("graph-reference", message, referenceLocator(tree.text(node.file), node)(reference)));
}
