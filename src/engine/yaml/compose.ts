import {
  type AliasEvent,
  COLLECTION_STYLE,
  type DocumentEvent,
  type Event,
  EVENT_ID,
  getScalarValue,
  type MappingEvent,
  SCALAR_STYLE,
  type ScalarEvent,
  type SequenceEvent,
} from "js-yaml";
import { LIMITS } from "../limits.ts";
import { type Diagnostic, error } from "../text/diagnostic.ts";
import { columnAt, lineEnd } from "../text/lines.ts";
import { type Dialect, Refusal, UNKNOWN_TAG } from "./dialect.ts";
import type {
  AliasUse,
  Anchor,
  ListNode,
  MapNode,
  OuterAnchors,
  Pair,
  ScalarNode,
  ScalarValue,
  YamlNode,
} from "./node.ts";
import { effectivePairs } from "./pairs.ts";
import { type Syntax, TOO_DEEP } from "./syntax.ts";

type NodeEvent = ScalarEvent | SequenceEvent | MappingEvent;

const STYLES = { 1: "plain", 2: "single", 3: "double", 4: "block", 5: "block" } as const;
const STANDARD_TAG_PREFIX = "tag:yaml.org,2002:";
const ESCAPED_SURROGATE = /(?<!\\)(\\\\)*\\(u|U0000)[dD][89a-fA-F]/;

/** Empty while the anchored node is still being read. */
interface AnchorSlot {
  anchor?: Anchor;
}

/** Thrown past a limit, where going on would cost what the limit is there to prevent. */
class LimitPassed extends Error {}

/** Builds the located tree from the parser's events, by the rules of one dialect. */
export class Composer {
  readonly diagnostics: Diagnostic[] = [];
  readonly aliases: AliasUse[] = [];
  private readonly slots: AnchorSlot[] = [];
  private readonly slotsByName = new Map<string, AnchorSlot>();
  /** Of all the maps and lists being read. An array that grows by itself keeps several times the room that it needs. */
  private readonly openPairs: Pair[] = [];
  private readonly openItems: YamlNode[] = [];
  private directives: DocumentEvent["directives"] = [];
  private next = 0;
  /** Where the last thing read ends. Events do not locate omitted values or closing brackets. */
  private cursor = 0;
  private depth = 0;
  private deepest = 0;
  private nodes = 0;
  private aliasedNodes = 0;

  private readonly file: string;
  private readonly text: string;
  private readonly syntax: Syntax;
  private readonly events: readonly Event[];
  private readonly dialect: Dialect;
  private readonly json: boolean;
  private readonly outer: OuterAnchors | undefined;

  constructor(file: string, text: string, syntax: Syntax, dialect: Dialect, json: boolean, outer?: OuterAnchors) {
    this.file = file;
    this.text = text;
    this.syntax = syntax;
    this.events = syntax.events;
    this.dialect = dialect;
    this.json = json;
    this.outer = outer;
  }

  /** In the order of the text. */
  get anchors(): Anchor[] {
    return this.slots.flatMap(({ anchor }) => anchor ?? []);
  }

  /** The one document's root; null for a text without any. Nothing if a limit is passed. */
  document(): YamlNode | undefined {
    const opening = this.events[this.next++];
    if (opening?.type !== EVENT_ID.DOCUMENT) return this.scalarNode(null, "plain", this.text.length, this.text.length);
    this.directives = opening.directives;
    this.checkVersion();
    try {
      const root = this.node(false);
      if (this.events[this.next + 1]) this.reportSecondDocument(root, opening);
      if (root.kind !== "scalar" || root.start < root.end) return root;
      // An empty document's value would stand after its --- and its comments.
      const end = /^\.\.\.(?=\s|$)/m.exec(this.text)?.index ?? this.text.length;
      return { ...root, start: end, end };
    } catch (thrown) {
      if (thrown instanceof LimitPassed) return undefined;
      throw thrown;
    }
  }

  private checkVersion(): void {
    const { onlyVersion } = this.dialect;
    if (onlyVersion && this.directives.some((each) => each.kind === "yaml" && each.version !== onlyVersion)) {
      const start = this.text.indexOf("%YAML");
      this.fail(
        "yaml.version",
        `Only %YAML ${onlyVersion} is accepted here. Remove the line.`,
        start,
        lineEnd(this.text, start),
      );
    }
  }

  private reportSecondDocument(root: YamlNode, first: DocumentEvent): void {
    const markers = [...this.text.matchAll(/^(---|\.\.\.)(?=\s|$)/gm)];
    const start = markers[Number(first.explicitStart)]?.index ?? root.end;
    this.fail(
      "yaml.second-document",
      "A file holds one YAML document, and a second one starts here. Remove the marker.",
      start,
      start + 3,
    );
  }

  private node(inFlow: boolean, isKey = false): YamlNode {
    const event = this.events[this.next++] as NodeEvent | AliasEvent;
    if (event.type === EVENT_ID.ALIAS) return this.alias(event);
    if (event.anchorStart < 0) return this.content(event, inFlow, isKey);

    const name = this.text.slice(event.anchorStart, event.anchorEnd);
    const slot = this.openAnchor(name, event);
    const [nodesBefore, deepestBefore] = [this.nodes, this.deepest];
    this.deepest = this.depth;
    const node = this.content(event, inFlow, isKey);
    slot.anchor = { name, node, size: this.nodes - nodesBefore, height: this.deepest - this.depth };
    this.deepest = Math.max(this.deepest, deepestBefore);
    return node;
  }

  private content(event: NodeEvent, inFlow: boolean, isKey: boolean): YamlNode {
    this.nodes++;
    if (event.type === EVENT_ID.SCALAR) return this.scalar(event, inFlow, isKey);
    const kind = event.type === EVENT_ID.MAPPING ? "map" : "list";
    if (event.tagStart >= 0 && !this.dialect.allowsCollectionTag(this.tagOf(event), kind)) {
      this.fail("yaml.tag", UNKNOWN_TAG.reason, event.tagStart, event.tagEnd);
    }
    this.reach(++this.depth, event.start);
    const flow = event.style === COLLECTION_STYLE.FLOW;
    // A lone pair in a flow list, as in [a: b], is a map without braces.
    const bracketed = flow && this.text[event.start] === (kind === "map" ? "{" : "[");
    this.cursor = event.start + Number(bracketed);
    const node = kind === "map" ? this.map(event.start, flow, bracketed) : this.list(event.start, flow);
    this.depth--;
    return node;
  }

  private list(start: number, flow: boolean): ListNode {
    const first = this.openItems.length;
    while (!this.atEnd()) this.openItems.push(this.node(flow));
    const items = this.openItems.splice(first);
    if (flow) this.skipPast("]");
    return { kind: "list", file: this.file, start, end: this.cursor, items, flow };
  }

  private map(start: number, flow: boolean, bracketed: boolean): MapNode {
    const first = this.openPairs.length;
    while (!this.atEnd()) {
      const key = this.node(flow, true);
      const value = this.node(flow);
      const name =
        key.kind === "scalar" ? this.dialect.keyName(key.value) : new Refusal("A key cannot be a list or a map.");
      if (typeof name !== "string") this.fail("yaml.key", name.reason, key.start, key.end);
      else this.openPairs.push({ name, key: key as ScalarNode, value });
    }
    if (bracketed) this.skipPast("}");
    const written = this.openPairs.splice(first);
    const pairs = effectivePairs(written, this.dialect, this.diagnostics);
    const map: MapNode = { kind: "map", file: this.file, start, end: this.cursor, pairs, flow };
    return pairs === written ? map : { ...map, written };
  }

  private atEnd(): boolean {
    if (this.events[this.next]!.type !== EVENT_ID.POP) return false;
    this.next++;
    return true;
  }

  private scalar(event: ScalarEvent, inFlow: boolean, isKey: boolean): ScalarNode {
    const style = STYLES[event.style];
    let text = getScalarValue(this.text, this.syntax.folded ? { ...event, fast: false } : event);
    let { valueStart: start, valueEnd: end } = event;
    if (start < 0) {
      if (!isKey) this.skipPast(inFlow ? ":" : ":-");
      start = end = Math.max(this.cursor, event.anchorEnd, event.tagEnd);
    } else if (style === "block") {
      [start, end] = this.blockScalarSpan(event);
      if (this.lacksFinalBreak(event)) text = text.replace(/\n$/, "");
    } else if (style !== "plain") {
      start--;
      end++;
    }
    this.cursor = end;

    const value = this.resolve(event, text, inFlow, isKey);
    if (!(value instanceof Refusal)) return this.scalarNode(value, style, start, end);
    this.fail("yaml.scalar", value.reason, start, end);
    return this.scalarNode(text, style, start, end);
  }

  private resolve(event: ScalarEvent, text: string, inFlow: boolean, isKey: boolean): ScalarValue | Refusal {
    const { dialect } = this;
    if (event.style === SCALAR_STYLE.DOUBLE_QUOTED && !event.fast && !dialect.escapedSurrogates) {
      const source = this.text.slice(event.valueStart, event.valueEnd);
      if (this.json ? /\p{Surrogate}/u.test(text) : ESCAPED_SURROGATE.test(source)) {
        return new Refusal("An escaped surrogate is not allowed here. Write the character itself.");
      }
    }
    if (event.tagStart >= 0) return dialect.tagged(this.tagOf(event), text);
    if (event.style !== SCALAR_STYLE.PLAIN || (isKey && (text === "<<" || text === "="))) return text;
    if (inFlow && dialect.libyamlScanner && text.includes("?")) {
      return new Refusal("Inside brackets, text with a ? must be quoted.");
    }
    return dialect.plain(text);
  }

  /** YAML 1.2 ends a block scalar's last line for it at the end of the file. Readers derived from libyaml do not. */
  private lacksFinalBreak({ valueEnd, indent }: ScalarEvent): boolean {
    return this.dialect.libyamlScanner && valueEnd === this.text.length && columnAt(this.text, valueEnd) > indent;
  }

  /** From the `|` or `>` to the end of the last line that has content. */
  private blockScalarSpan(event: ScalarEvent): [start: number, end: number] {
    const from = Math.max(this.cursor, event.anchorEnd, event.tagEnd);
    const gap = this.text.slice(from, event.valueStart).replace(/#.*/g, (comment) => " ".repeat(comment.length));
    const start = from + gap.search(/[|>]/);
    const body = this.text.slice(event.valueStart, event.valueEnd);
    const keepsBlankLines = gap.includes("+");
    const kept = keepsBlankLines ? body.replace(/(\r\n?|\n)$/, "") : body.trimEnd();
    return [start, kept === "" ? from + gap.trimEnd().length : lineEnd(this.text, event.valueStart + kept.length)];
  }

  private scalarNode(value: ScalarValue, style: ScalarNode["style"], start: number, end: number): ScalarNode {
    return { kind: "scalar", file: this.file, start, end, value, style };
  }

  private openAnchor(name: string, { anchorStart, anchorEnd }: NodeEvent): AnchorSlot {
    if (this.dialect.libyamlScanner && !/^[\w-]+$/.test(name)) {
      this.fail(
        "yaml.anchor",
        "An anchor's name can hold only ASCII letters, digits, _ and -.",
        anchorStart - 1,
        anchorEnd,
      );
    } else if (this.slotsByName.has(name) && !this.dialect.redefinedAnchors) {
      this.fail("yaml.anchor", `The anchor "${name}" is defined twice. Rename one.`, anchorStart - 1, anchorEnd);
    }
    const slot: AnchorSlot = {};
    this.slots.push(slot);
    this.slotsByName.set(name, slot);
    return slot;
  }

  private alias({ anchorStart, anchorEnd: end }: AliasEvent): YamlNode {
    const [name, start] = [this.text.slice(anchorStart, end), anchorStart - 1];
    const slot = this.slotsByName.get(name);
    const anchor = slot ? slot.anchor : this.outer?.(name);
    this.cursor = end;
    if (!anchor) {
      const fault = slot
        ? `The alias "${name}" stands inside its own anchor.`
        : `No anchor "${name}" is defined before this alias.`;
      this.fail("yaml.anchor", fault, start, end);
      return this.scalarNode(null, "plain", start, end);
    }
    this.nodes += anchor.size;
    this.aliasedNodes += anchor.size;
    if (this.aliasedNodes > LIMITS.aliasedNodes) {
      const limit = LIMITS.aliasedNodes.toLocaleString("en");
      this.fail("yaml.too-many-aliases", `Aliases add more than ${limit} values to this document.`, start, end);
      throw new LimitPassed();
    }
    this.reach(this.depth + anchor.height, start);
    const alias = { ...anchor.node, file: this.file, start, end, alias: name };
    this.aliases.push({ alias, anchored: anchor.node, size: anchor.size });
    return alias;
  }

  private reach(depth: number, offset: number): void {
    if (depth > this.deepest) this.deepest = depth;
    if (depth <= LIMITS.nesting) return;
    this.fail("yaml.too-deep", `${TOO_DEEP} ${LIMITS.nesting} deep.`, offset, offset + 1);
    throw new LimitPassed();
  }

  /** The tag in its short form, whichever way it is spelt. */
  private tagOf({ tagStart, tagEnd }: NodeEvent): string {
    const tag = this.text.slice(tagStart, tagEnd);
    const [, handle = "", suffix = ""] = /^(![\w-]*!|!)(.*)$/.exec(tag) ?? [];
    const declared = this.directives.find((each) => each.kind === "tag" && each.handle === handle);
    const full = tag.startsWith("!<") ? tag.slice(2, -1) : declared?.kind === "tag" ? declared.prefix + suffix : tag;
    return full.replace(STANDARD_TAG_PREFIX, "!!");
  }

  /** Moves past the next indicator if it is one of `indicators`, over blanks, commas and comments. */
  private skipPast(indicators: string): void {
    const { text } = this;
    let offset = this.cursor;
    for (; offset < text.length; offset++) {
      if (text[offset] === "#") offset = lineEnd(text, offset);
      else if (!" \t\r\n,".includes(text[offset]!)) break;
    }
    if (offset < text.length && indicators.includes(text[offset]!)) this.cursor = offset + 1;
  }

  private fail(code: string, message: string, start: number, end: number): void {
    this.diagnostics.push(error(code, message, { file: this.file, start, end }));
  }
}
