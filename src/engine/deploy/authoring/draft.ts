import { applyChanges, type Plan, planBetween } from "../../files/plan.ts";
import type { FileTree } from "../../files/tree.ts";
import { type Diagnostic, isError } from "../../text/diagnostic.ts";
import type { YamlChange } from "../../yaml/change.ts";
import { isScalarData, toData } from "../../yaml/data.ts";
import { GO_YAML } from "../../yaml/dialects/go-yaml.ts";
import { childOf, isNull, nodeAt, type NodePath, pairOf, pairsOf, valueOf, type YamlNode } from "../../yaml/node.ts";
import { planEdit } from "../../yaml/plan.ts";
import { readYaml, type YamlDocument } from "../../yaml/read.ts";
import { loadLayers } from "../document/layers.ts";
import { DOCUMENT_SCHEMA } from "../document/schema.ts";
import { properlySpelt } from "../document/spelling.ts";
import type { DeploymentModel } from "../model.ts";
import { refuse } from "./refusal.ts";

/** Which layer receives an edit. */
export interface Destination {
  /** The user's choice. Without one, each value is changed where it is written. */
  readonly layer?: string;
  /** The layer that is open, which then gets the new resources and agents. */
  readonly home?: string;
}

/** Gathers changes to the merged document, and writes each into the layer where it has its effect. */
export class Draft {
  readonly model: DeploymentModel;
  readonly #original: FileTree;
  readonly #layers: readonly string[];
  readonly #destination: Destination;
  readonly #notices: Diagnostic[] = [];
  readonly #copied = new Set<YamlNode>();
  readonly #written: { path: NodePath; value: unknown; layer: string }[] = [];
  #tree: FileTree;

  constructor(tree: FileTree, model: DeploymentModel, destination: Destination) {
    this.model = model;
    this.#original = this.#tree = tree;
    this.#layers = model.layers.map(({ file }) => file);
    const inStack = (file: string | undefined): string | undefined => this.#layers.find((each) => each === file);
    this.#destination = { layer: inStack(destination.layer), home: inStack(destination.home) };
  }

  get tree(): FileTree {
    return this.#tree;
  }

  /**
   * Without a chosen layer, the change goes `into` one if that is given, and never into one before `needs`: a layer
   * that it makes no sense without, such as the one that defines a dep's target.
   */
  change(change: YamlChange, { into, needs }: { into?: string; needs?: string } = {}): void {
    const { path, op } = change;
    const whole = this.#wholeAround(change);
    const owner = (whole?.node ?? this.#deepest(path)).file;
    const layer = this.#destination.layer ?? this.#latest(into ?? this.#usual(path, owner), needs);
    const isWritten = whole !== undefined || nodeAt(this.model.root, path) !== undefined;
    if (isWritten && this.#latest(layer, owner) !== layer)
      refuse(`${owner} comes after ${layer} and sets this too, so the edit would have no effect. Edit in ${owner}.`);
    if (!whole && (op === "remove" || op === "rename")) return this.#takeAway(change);

    // A later layer replaces such a value whole, so its override starts as a copy.
    if (whole && layer !== owner && !this.#copied.has(whole.node)) {
      this.#copied.add(whole.node);
      this.#editLayer(layer, [{ op: "set", path: whole.path, value: toData(whole.node) }]);
    }
    this.#editLayer(layer, [change]);
    if (op === "set" && isScalarData(change.value)) this.#written.push({ path, value: change.value, layer });
  }

  /** Leaves the value unset, which a chosen layer can do only if no other writes it. */
  unset(path: NodePath): void {
    const { layer } = this.#destination;
    const writers = this.#wholeAround({ op: "remove", path }) ? undefined : this.#writersOf(path);
    const other = layer && writers?.find((each) => each !== layer);
    if (other) refuse(`A layer cannot take away what ${other} wrote. Edit where it is written.`);
    if (writers) this.removeEverywhere(path);
    else this.change({ op: "remove", path });
  }

  /** From every layer that writes it, since no layer can delete what an earlier one wrote. */
  removeEverywhere(path: NodePath): void {
    const whole = this.#wholeAround({ op: "remove", path });
    for (const layer of whole ? [whole.node.file] : this.#writersOf(path))
      this.#editLayer(layer, [{ op: "remove", path }]);
  }

  /** Changes a settings or graph file. `reference` is where the document names it. */
  changeFile(file: string, reference: YamlNode, change: YamlChange): void {
    const { layer } = this.#destination;
    if (layer !== undefined && layer !== reference.file)
      refuse(`This is written in ${file}, and a layer cannot override part of a file. Edit where it is written.`);
    this.#edit(this.#read(file), [change]);
  }

  createFile(path: string, text: string): void {
    this.#tree = this.#tree.withText(path, text);
  }

  /** Refuses if merging would drop a value that was set. */
  finish(): Plan {
    const merged =
      this.#layers.length > 1 && this.#written.length > 0 && loadLayers(this.#tree, this.#layers, () => {});
    const dropped = merged && this.#written.find(({ path, value }) => !isSame(nodeAt(merged.root, path), value));
    if (dropped)
      refuse(
        `FlowCraft ignores an empty, zero or false ${dropped.path.at(-1)} in ${dropped.layer}, so an earlier layer's value would stay. Change it there.`,
      );
    return planBetween(this.#original, this.#tree, this.#notices);
  }

  #takeAway(change: YamlChange): void {
    const { layer } = this.#destination;
    const writers = this.#writersOf(change.path);
    if (layer !== undefined && writers.length > 0 && !writers.includes(layer))
      refuse(`A layer cannot take away what ${writers.at(-1)} wrote. Edit where it is written.`);
    // Taking out an override brings the earlier value back.
    const isOverride = change.op === "remove" && nodeAt(this.model.root, change.path)?.kind !== "map";
    const from =
      layer === undefined ? (isOverride ? writers.slice(-1) : writers) : writers.filter((each) => each === layer);
    for (const each of from) this.#editLayer(each, [change]);
  }

  #writersOf(path: NodePath): string[] {
    return this.model.layers.filter(({ root }) => nodeAt(root, path)).map(({ file }) => file);
  }

  #usual(path: NodePath, owner: string): string {
    const isNewEntry = path.length === 2 && path[0] !== "runtime" && !nodeAt(this.model.root, path);
    return (isNewEntry ? this.#destination.home : undefined) ?? owner;
  }

  #latest(layer: string, other = layer): string {
    return this.#layers.lastIndexOf(other) > this.#layers.lastIndexOf(layer) ? other : layer;
  }

  /** The value at the path, or else the nearest one above it. */
  #deepest(path: NodePath): YamlNode {
    let node: YamlNode = this.model.root;
    for (const step of path) {
      const child = childOf(node, step);
      if (!child) break;
      node = child;
    }
    return node;
  }

  /** The outermost value that the change reaches into and that layers do not merge: a list, or a card's capabilities. */
  #wholeAround({ path, op }: YamlChange): { path: NodePath; node: YamlNode } | undefined {
    for (let length = 1; length < path.length + Number(op === "insert"); length++) {
      const above = path.slice(0, length);
      const node = nodeAt(this.model.root, above);
      const isCapabilities = length === 4 && path[0] === "agents" && path[2] === "card" && path[3] === "capabilities";
      if (node && (node.kind === "list" || isCapabilities)) return { path: above, node };
    }
    return undefined;
  }

  #read(file: string): YamlDocument {
    return readYaml(file, this.#tree.file(file)!, GO_YAML);
  }

  #editLayer(layer: string, changes: readonly YamlChange[]): void {
    const document = this.#read(layer);
    const spelt = spellingOf(document);
    this.#edit(
      document,
      changes.map((change) => ({ ...change, path: spelt(change.path) })),
    );
    for (const { op, path } of changes) if (op === "remove") this.#prune(layer, path.slice(0, -1));
  }

  /** An empty `settings` is an error, and an empty `deps` or override is litter. */
  #prune(layer: string, path: NodePath): void {
    const document = this.#read(layer);
    const left = path.length > 0 ? nodeAt(document.root, spellingOf(document)(path)) : undefined;
    if (left?.kind !== "map" || left.pairs.length > 0) return;
    const isOptional = (path.at(-1) === "settings" || path.at(-1) === "deps") && path.length > 2 && path.length <= 5;
    if (isOptional || this.#writersOf(path)[0] !== layer) this.#editLayer(layer, [{ op: "remove", path }]);
  }

  #edit(document: YamlDocument, changes: readonly YamlChange[]): void {
    const plan = planEdit(this.#tree, document, changes);
    const fault = plan.diagnostics.find(isError);
    if (fault) refuse(fault.message);
    this.#notices.push(...plan.diagnostics);
    this.#tree = applyChanges(this.#tree, plan.changes);
  }
}

function isSame(node: YamlNode | undefined, value: unknown): boolean {
  return valueOf(node) === (typeof value === "bigint" ? Number(value) : value);
}

/** Turns a path into the file's own spelling, since field names match in any letter case. */
function spellingOf({ root }: YamlDocument): (path: NodePath) => NodePath {
  const proper = root && !isNull(root) ? properlySpelt(root, DOCUMENT_SCHEMA, () => {}) : undefined;
  return (path) => {
    let [written, spelt] = [root, proper];
    return path.map((step) => {
      const start = typeof step === "string" ? pairOf(spelt, step)?.key.start : undefined;
      const own = pairsOf(written).find(({ key }) => key.start === start)?.name ?? step;
      [written, spelt] = [childOf(written, own), childOf(spelt, step)];
      return own;
    });
  };
}
