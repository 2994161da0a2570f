import { declaresThing, describesSecret, isHarmlessWord, isSecretKey } from "../../engine/text/secret-words.ts";
import type { Span } from "../../engine/text/span.ts";
import {
  contentSpan,
  itemsOf,
  type MapNode,
  nodeAt,
  type NodePath,
  type Pair,
  pairOf,
  type ScalarNode,
  stringOf,
  valueOf,
  type YamlNode,
} from "../../engine/yaml/node.ts";
import { anchorsByAlias, type YamlDocument } from "../../engine/yaml/read.ts";
import { findInComments, spaces } from "./comments.ts";
import { because, type Hit, type SecretPlace, type SecretReason, type Stretch } from "./finding.ts";
import { findInLines } from "./lines.ts";
import { literalParts, shifted } from "./words.ts";

/** What is known of one file. */
export interface FileKnowledge {
  readonly places: readonly SecretPlace[];
  readonly literals: readonly Span[];
  /** Whether the last key of a path makes its value a secret. */
  isSecret(path: NodePath): boolean;
}

/** The secrets of a YAML or JSON document that parses. Blanking them leaves it valid. */
export function findInDocument(document: YamlDocument, root: YamlNode, known: FileKnowledge): Hit[] {
  const search = new DocumentSearch(document, known);
  search.visit(root);
  for (const { path } of known.places) {
    // A place that is gone may only have been renamed or moved, with the answer still in it.
    const node = path && nodeAt(root, path);
    for (const scalar of scalarsBelow(node ?? root)) {
      const counts = node ? scalar.value !== null : typeof scalar.value === "string";
      if (counts) search.blank(scalar, node ? "secret-answer" : "unlocated-answer");
    }
  }
  search.blankLiterals(known.literals);
  const scalars = search.scalarsInOrder();
  search.lookInsideTexts(scalars);
  search.lookInComments(scalars);
  return search.hits;
}

interface SecretKey {
  readonly key: string;
  readonly reason: SecretReason;
}

class DocumentSearch {
  readonly hits: Hit[] = [];
  private readonly text: string;
  private readonly known: FileKnowledge;
  /** Every key and value that is not empty, as often as it was met. */
  private readonly met: ScalarNode[] = [];
  /** To the node that is being visited. */
  private readonly path: NodePath[number][] = [];
  private readonly blanked = new Set<YamlNode>();
  private readonly anchors: ReadonlyMap<number, YamlNode>;

  constructor(document: YamlDocument, known: FileKnowledge) {
    this.text = document.text;
    this.known = known;
    this.anchors = anchorsByAlias(document);
  }

  /** `secret` is the key, at or above this node, that makes it one. */
  visit(node: YamlNode, secret?: SecretKey): void {
    if (node.kind === "scalar") {
      const scalar = this.note(node);
      if (!secret) return;
      const harmless = scalar.style === "plain" && isHarmlessWord(secret.key, this.sourceOf(scalar));
      if (!harmless) this.blank(scalar, secret.reason);
    } else if (node.kind === "list") {
      node.items.forEach((item, index) => {
        const flag = stringOf(node.items[index - 1]) ?? "";
        const followsFlag = /^--[\w-]+$/.test(flag) && !stringOf(item)?.startsWith("--") && this.known.isSecret([flag]);
        this.path.push(index);
        this.visit(item, followsFlag ? { key: flag, reason: "secret-key" } : secret);
        this.path.pop();
      });
    } else {
      const pairs = allPairs(node);
      const inherited = !secret || pairs.some(({ name }) => declaresThing(name)) ? undefined : secret;
      for (const { name, key, value } of pairs) {
        this.note(key);
        this.path.push(name);
        const reason = this.reasonOf(node, this.path);
        const below = !inherited || describesSecret(name, stringOf(value) ?? "") ? undefined : inherited;
        this.visit(value, reason ? { key: name, reason } : below);
        this.path.pop();
      }
    }
  }

  blank(node: ScalarNode, reason: SecretReason): void {
    const scalar = this.note(node);
    if (this.blanked.has(scalar)) return;
    this.blanked.add(scalar);
    for (const part of this.partsOf(scalar)) this.hits.push({ ...part, reason });
  }

  /** A literal starts where its value does, with or without the quote. */
  blankLiterals(literals: readonly Span[]): void {
    if (literals.length === 0) return;
    const byStart = new Map<number, ScalarNode>();
    for (const node of this.met) byStart.set(node.start, node).set(contentSpan(node).start, node);
    for (const { start, end } of literals) {
      const node = byStart.get(start);
      if (node) this.blank(node, "secret-field");
      else this.hits.push({ start, end, form: "text", reason: "secret-field" });
    }
  }

  /** Each once. */
  scalarsInOrder(): ScalarNode[] {
    const sorted = this.met.map((node) => this.written(node)).sort((a, b) => a.start - b.start);
    return sorted.filter(({ start }, index) => start !== sorted[index - 1]?.start);
  }

  /** A text can itself be a command line, a header or a piece of JSON. */
  lookInsideTexts(scalars: readonly ScalarNode[]): void {
    for (const scalar of scalars) {
      const { start, end } = contentSpan(scalar);
      const content = this.text.slice(start, end);
      if (!/[:=]|--/.test(content) || this.blanked.has(scalar)) continue;
      const found = shifted(
        findInLines(content, "prose", (key) => this.known.isSecret([key])),
        start,
      );
      // Unquoted text that ends in a colon would turn into a key.
      if (scalar.style === "plain" && found.some((part) => this.text[part.start - 1] === ":"))
        this.blank(scalar, "secret-key");
      else for (const hit of because("secret-key", found)) this.hits.push(hit);
    }
  }

  /** A `#` starts a comment only outside keys and values. */
  lookInComments(scalars: readonly ScalarNode[]): void {
    if (!this.text.includes("#")) return;
    let [outside, copied] = ["", 0];
    for (const { start, end } of scalars) {
      outside += this.text.slice(copied, start) + spaces(this.text.slice(start, end));
      copied = end;
    }
    outside += this.text.slice(copied);
    const found = findInComments(outside, (key) => this.known.isSecret([key]));
    for (const hit of because("secret-key", found)) this.hits.push(hit);
  }

  private reasonOf(map: MapNode, path: NodePath): SecretReason | undefined {
    const name = path.at(-1);
    if (this.known.isSecret(path)) return "secret-key";
    if (name === "default" && isSecretOption(map)) return "secret-default";
    if (name === "value" && path.at(-2) === "auth") return "secret-key";
    // As in `{ name: API_KEY, value: … }`.
    return name === "value" && isSecretKey(stringOf(pairOf(map, "name")?.value) ?? "") ? "secret-key" : undefined;
  }

  private partsOf(scalar: ScalarNode): Stretch[] {
    const { start, end } = contentSpan(scalar);
    const whole: Stretch = { start, end, form: start === scalar.start ? "value" : "text" };
    if (scalar.style !== "block") return literalParts(this.text, whole);
    const body: Stretch = { ...whole, start: start + this.sourceOf(scalar).search(/[\r\n]|$/) };
    const parts = literalParts(this.text, body);
    return parts[0] === body ? [whole] : parts;
  }

  private note(node: ScalarNode): ScalarNode {
    const scalar = this.written(node);
    if (scalar.end > scalar.start) this.met.push(node);
    return scalar;
  }

  /** An alias leads to its anchor. */
  private written(node: ScalarNode): ScalarNode {
    return node.alias === undefined ? node : (this.anchors.get(node.start) as ScalarNode);
  }

  private sourceOf({ start, end }: ScalarNode): string {
    return this.text.slice(start, end);
  }
}

function isSecretOption(map: MapNode): boolean {
  const flag = valueOf(pairOf(map, "secret")?.value);
  return /^(true|yes|on)$/i.test(String(flag)) || stringOf(pairOf(map, "type")?.value) === "secret";
}

/** Also the pairs that a later one overrides, which are in the text all the same. */
function allPairs(map: MapNode): readonly Pair[] {
  return map.written ? [...new Set([...map.pairs, ...map.written])] : map.pairs;
}

function scalarsBelow(node: YamlNode): ScalarNode[] {
  if (node.kind === "scalar") return [node];
  return (node.kind === "map" ? allPairs(node).map(({ value }) => value) : itemsOf(node)).flatMap(scalarsBelow);
}
