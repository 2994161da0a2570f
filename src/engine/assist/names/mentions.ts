import { oncePer } from "../../collections/memo.ts";
import { nearestConfig } from "../../config/config.ts";
import { SECRET_STORE } from "../../deploy/document/document.ts";
import { parseRef } from "../../deploy/document/ref.ts";
import { DOCUMENT_SCHEMA } from "../../deploy/document/schema.ts";
import { END, GRAPH_SCHEMA } from "../../deploy/graph/schema.ts";
import { RUNTIME_SCHEMA } from "../../deploy/runtime/schema.ts";
import { referenceLocator } from "../../deploy/settings/expand.ts";
import { referencesIn } from "../../deploy/settings/references.ts";
import { childPath, joinPath, parentOf } from "../../files/path.ts";
import { REFERENCE as OPTION_REFERENCE } from "../../packages/recipes/overlay.ts";
import { PIPELINES_SCHEMA } from "../../packages/schemas/core.ts";
import { RECIPE_SCHEMA } from "../../packages/schemas/recipe.ts";
import { childSchema, type Schema } from "../../schema/schema.ts";
import { CAPABILITIES_SCHEMA } from "../../spec/catalog.ts";
import { SPEC_SCHEMA } from "../../spec/schema.ts";
import type { Span } from "../../text/span.ts";
import { contentSpan, type NodePath, type ScalarNode, stringOf } from "../../yaml/node.ts";
import type { Reading } from "../reading.ts";
import { childrenOf, componentField, graphAround, isInFlow, keySchemaOf, rootSpot, type Spot } from "../spot.ts";
import { storesOf } from "../stack.ts";

export type NameKind = "resource" | "agent" | "node" | "store" | "option" | "capability" | "variable" | "path";

/** Two mentions are of the same thing if they agree in these, and their files are read together. */
export interface Named {
  readonly kind: NameKind;
  /** For a path, from the workspace's root. */
  readonly name: string;
  readonly scope?: string;
}

/** One place where a name is declared or used. */
export interface Mention extends Named {
  readonly declares?: boolean;
  /** The name alone, unless quoting disguises it. */
  readonly at: Span;
  readonly reading: Reading;
  readonly scalar: ScalarNode;
  readonly inFlow: boolean;
  /** The scalar's text, and the stretch of it that is the name. */
  readonly value: string;
  readonly part: readonly [start: number, end: number];
  /** Whether it stands inside `${…}`. */
  readonly embedded?: boolean;
  readonly base?: PathBase;
}

/** The folder that a path is read from. */
export interface PathBase {
  readonly folder: string;
  /** The file or folder that decides it, so that the two move together. */
  readonly anchor: string;
  /** Whether the path may not leave the folder. */
  readonly confined: boolean;
}

const field = (schema: Schema, ...path: NodePath): Schema | undefined =>
  path.reduce<Schema | undefined>(childSchema, schema);

/** The fields whose text declares a name. */
const DECLARING = new Map<Schema | undefined, NameKind>([
  [field(RUNTIME_SCHEMA, "external_deps", 0, "name"), "resource"],
  [field(GRAPH_SCHEMA, "nodes", 0, "id"), "node"],
  [field(RECIPE_SCHEMA, "options", 0, "id"), "option"],
  [field(CAPABILITIES_SCHEMA, 0, "id"), "capability"],
]);

/** The maps whose keys do. */
const DECLARING_KEYS = new Map<Schema | undefined, NameKind>([
  [field(DOCUMENT_SCHEMA, "resources"), "resource"],
  [field(DOCUMENT_SCHEMA, "agents"), "agent"],
]);

const NAMED_BY_ROLE = new Map<string | undefined, NameKind>([
  ["resource", "resource"],
  ["agent", "agent"],
  ["graph-node", "node"],
  ["option", "option"],
  ["capability", "capability"],
  ["variable", "variable"],
]);

const PLACEHOLDER = /\$\{([A-Za-z_]\w*)\}/g;

export function isSame(a: Named, b: Named): boolean {
  return a.name === b.name && a.kind === b.kind && a.scope === b.scope;
}

export const mentionsIn = oncePer((reading: Reading): Mention[] => {
  const found: Mention[] = [];
  const visit = (spot: Spot): void => {
    for (const mention of mentionsAt(spot)) found.push(mention);
    if (spot.schema ?? spot.references) for (const child of childrenOf(spot)) visit(child);
  };
  const root = rootSpot(reading);
  if (root) visit(root);
  return found;
});

/** In a value's key, and in the value itself if that is text. */
export function mentionsAt(spot: Spot): Mention[] {
  const { key, node, schema, parent, path } = spot;
  const found: (Mention | undefined)[] = [];
  if (key)
    found.push(whole(spot, key, String(path.at(-1)), keySchemaOf(spot)?.role, DECLARING_KEYS.get(parent!.schema)));
  const value = stringOf(node);
  if (node.kind === "scalar" && value) {
    const declared = isStoreId(spot) ? "store" : DECLARING.get(schema);
    if (value.includes("${") && (spot.references ?? schema?.role === "template"))
      return found.filter((each) => each !== undefined).concat(embedded(spot, node, value));
    found.push(whole(spot, node, value, schema?.role, declared));
  }
  return found.filter((each) => each !== undefined);
}

function isStoreId({ holder, path, parent }: Spot): boolean {
  return (
    holder?.kind === SECRET_STORE && path.at(-1) === "id" && (!parent?.parent || parent.schema?.role === "settings")
  );
}

function whole(spot: Spot, scalar: ScalarNode, value: string, role?: string, declared?: NameKind): Mention | undefined {
  if (!role && !declared) return undefined;
  const { reading } = spot;
  const base = baseOf(spot, role);
  const kind = base ? "path" : (declared ?? NAMED_BY_ROLE.get(role));
  const written =
    role === "resource" ? parseRef(value)?.name : kind === "option" || role === "source" ? value.trim() : value;
  const isKeyword = (role === "agent" && value === "default") || (role === "graph-node" && value === END);
  if (!kind || !written || isKeyword) return undefined;
  const [content, start] = [contentSpan(scalar), value.indexOf(written)];
  const found = scalar.alias ? -1 : reading.document.text.slice(content.start, content.end).indexOf(written);
  return {
    kind,
    name: base ? joinPath(base.folder, written) : written,
    scope: scopeOf(spot, kind),
    // A policy's lists are what makes a variable usable.
    declares: declared !== undefined || (kind === "variable" && reading.schema !== SPEC_SCHEMA),
    at: found < 0 ? content : { ...content, start: content.start + found, end: content.start + found + written.length },
    reading,
    scalar,
    inFlow: isInFlow(spot),
    value,
    part: [start, start + written.length],
    base,
  };
}

function scopeOf(spot: Spot, kind: NameKind): string | undefined {
  const { reading, path, holder } = spot;
  const { tree, file } = reading;
  if (kind === "node") return graphAround(spot).parent ? `agent ${holder!.name}` : `file ${file}`;
  if (kind === "capability") return nearestConfig(tree, parentOf(file))?.path;
  if (kind === "variable") return reading.schema === SPEC_SCHEMA ? file : joinPath(parentOf(file), String(path[1]));
  return undefined;
}

/** Nothing if the role is not that of a path. */
export function baseOf(spot: Spot, role: string | undefined): PathBase | undefined {
  const { file, layers, home, schema } = spot.reading;
  const confined = (folder: string | undefined, anchor = folder): PathBase | undefined =>
    folder === undefined ? undefined : { folder, anchor: anchor!, confined: true };
  if (role === "file" && layers) return confined(parentOf(layers[0]!), layers[0]);
  if (role === "file" || role === "folder") return { folder: parentOf(file), anchor: file, confined: false };
  if (role === "embed") return confined(spot.reading.stack?.embedFolder);
  if (role === "source" && home !== undefined)
    return confined(childPath(home, componentField(spot, "kind") ?? ""), home);
  if (role === "slot" && schema === PIPELINES_SCHEMA)
    return confined(childPath(parentOf(file), String(spot.path[0])), parentOf(file));
  return undefined;
}

/** The names inside the references of a text. */
function embedded(spot: Spot, scalar: ScalarNode, value: string): Mention[] {
  const { reading, references } = spot;
  const locate = referenceLocator(reading.document.text, scalar);
  const mention = (start: number, reference: string, offset: number, named: Named): Mention => {
    const span = locate(reference);
    const isExact = reading.document.text.slice(span.start, span.end) === reference;
    return {
      ...named,
      at: isExact ? { ...span, start: span.start + offset, end: span.start + offset + named.name.length } : span,
      reading,
      scalar,
      inFlow: isInFlow(spot),
      value,
      part: [start + offset, start + offset + named.name.length],
      embedded: true,
    };
  };
  if (references === "options" || references === undefined) {
    const [kind, pattern] = references ? (["option", OPTION_REFERENCE] as const) : (["variable", PLACEHOLDER] as const);
    return [...value.matchAll(pattern)].map(({ 0: reference, 1: name = "", index }) =>
      mention(index, reference, reference.length - name.length - 1, { kind, name, scope: scopeOf(spot, kind) }),
    );
  }
  return (references === "settings" ? referencesIn(value) : []).flatMap(
    ({ start, end, scheme, path, escaped, flaw }) => {
      const [reference, name] = [value.slice(start, end), path.slice(0, Math.max(path.indexOf("."), 0))];
      if (scheme !== "secret" || escaped || flaw || name === "") {
        // The same text may stand again further on, without the backslash.
        locate(reference);
        return [];
      }
      const store = storesOf(reading.stack!).find(({ id }) => id === name);
      const kind = store?.hasOwnId === false ? "resource" : "store";
      return mention(start, reference, reference.indexOf(name, reference.indexOf(":")), { kind, name });
    },
  );
}
