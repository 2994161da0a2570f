import { type Span, spanOf } from "../../text/span.ts";
import { type NodePath, type ScalarNode, type YamlNode } from "../../yaml/node.ts";
import { componentsOf, pathOf, shortLabelOf } from "../document/document.ts";
import { type DeploymentModel, settingsOf } from "../model.ts";
import { expansionOf } from "../settings/expanded.ts";
import { revealableIn, shownValue } from "./shown.ts";

/** One line of a document, shown as an outline. */
export interface ValueRow {
  /** In the merged document, for `explainValue`. */
  readonly path: NodePath;
  readonly depth: number;
  readonly label: string;
  /** Absent for a collection that has rows below it. */
  readonly value?: string;
  readonly expanded: boolean;
  readonly at: Span;
}

export interface RowOptions {
  /** Keeps the values whose path holds this text, with the rows above them. */
  readonly search: string;
  readonly limit: number;
}

export interface ValueRows {
  readonly rows: readonly ValueRow[];
  readonly more: boolean;
}

interface Branch {
  readonly label: string;
  readonly path: NodePath;
  readonly node: YamlNode;
  readonly reveals?: (node: ScalarNode) => boolean;
}

const MAX_VALUE_LENGTH = 200;

/** The merged layers, as written. */
export function mergedRows(model: DeploymentModel, options: RowOptions): ValueRows {
  return rowsOf(model, childrenOf({ label: "", path: [], node: model.root }), options);
}

/** Each component's settings and `runtime`, loaded and expanded. */
export function expandedRows(model: DeploymentModel, options: RowOptions, revealEnv: boolean): ValueRows {
  function* branches(): Generator<Branch> {
    for (const component of componentsOf(model)) {
      const node = settingsOf(model, component);
      if (!node || (node.kind === "map" && node.pairs.length === 0)) continue;
      const reveals = revealEnv ? revealableIn(model, component) : undefined;
      yield { label: shortLabelOf(component), path: [...pathOf(component), "settings"], node, reveals };
    }
    if (model.runtime) yield { label: "runtime", path: ["runtime"], node: model.runtime, reveals: () => revealEnv };
  }
  return rowsOf(model, branches(), options);
}

function childrenOf({ node, path, reveals }: Branch): Branch[] {
  if (node.kind === "scalar") return [];
  return node.kind === "map"
    ? node.pairs.map(({ name, value }) => ({ label: name, path: [...path, name], node: value, reveals }))
    : node.items.map((item, index) => ({ label: `[${index}]`, path: [...path, index], node: item, reveals }));
}

function rowsOf(model: DeploymentModel, branches: Iterable<Branch>, { search, limit }: RowOptions): ValueRows {
  const wanted = search.trim().toLowerCase();
  const rows: ValueRow[] = [];
  const visit = (siblings: Iterable<Branch>, depth: number): void => {
    for (const branch of siblings) {
      if (rows.length > limit + depth) return;
      const { label, path, node, reveals } = branch;
      const [children, start] = [childrenOf(branch), rows.length];
      const row = { path, depth, label, expanded: expansionOf(node) !== undefined, at: spanOf(node) };
      if (children.length > 0) {
        rows.push(row);
        visit(children, depth + 1);
        if (rows.length === start + 1) rows.pop();
      } else if (path.join(".").toLowerCase().includes(wanted)) {
        const shown = shownValue(model, node, reveals);
        const value = typeof shown === "string" && shown !== "" ? shown : JSON.stringify(shown);
        rows.push({ ...row, value: value.length > MAX_VALUE_LENGTH ? `${value.slice(0, MAX_VALUE_LENGTH)}…` : value });
      }
    }
  };
  visit(branches, 0);
  return { rows: rows.slice(0, limit), more: rows.length > limit };
}
