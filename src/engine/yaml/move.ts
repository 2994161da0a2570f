import type { Span } from "../text/span.ts";
import type { MapNode, Pair, ScalarNode, YamlNode } from "./node.ts";

/** Of a map with more entries, a keystroke's check reads only a few. */
const MANY_PAIRS = 32;

export interface Move {
  /** The file of the copies. */
  readonly file: string;
  readonly by: number;
  /** Tells which nodes move, where anchors may be among them. Without it all do, but for what aliases bring in. */
  readonly affects?: (span: Span) => boolean;
}

/** Copies nodes with their offsets moved. */
export class Mover {
  readonly #move: Move;
  /** Aliases and merges share nodes, and so must their copies. */
  readonly #copies: Map<object, object> | undefined;

  constructor(move: Move) {
    this.#move = move;
    this.#copies = move.affects && new Map();
  }

  span({ start, end }: Span): Span {
    const { file, by } = this.#move;
    return { file, start: start + by, end: end + by };
  }

  pairs(pairs: readonly Pair[]): Pair[] {
    const deferring = !this.#copies && pairs.length > MANY_PAIRS;
    return pairs.map((pair) => this.#pair(pair, deferring));
  }

  node(node: YamlNode): YamlNode {
    if (this.#move.affects?.(node) === false) return node;
    const copy = this.#copies?.get(node) ?? this.#copy(node);
    this.#copies?.set(node, copy);
    return copy as YamlNode;
  }

  #pair(pair: Pair, deferring: boolean): Pair {
    if (this.#move.affects?.(pair.key) === false) return pair;
    const { name, key, value } = pair;
    const defers = deferring && value.kind === "map" && !value.written && value.alias === undefined;
    const copy = this.#copies?.get(pair) ?? {
      name,
      key: this.node(key) as ScalarNode,
      value: defers ? new DeferredMap(value, this.#move) : this.node(value),
    };
    this.#copies?.set(pair, copy);
    return copy as Pair;
  }

  /** The fields are spelt out in the composer's order, so that the engine sees objects of the same few shapes. */
  #copy(node: YamlNode): YamlNode {
    const { file, by } = this.#move;
    const start = node.start + by;
    const end = node.end + by;
    if (!this.#copies && node.alias !== undefined) return { ...node, start, end };
    if (!this.#copies && node.kind === "map" && node.written)
      return new Mover({ file, by, affects: (span) => span.start >= node.start }).node(node);
    let copy: YamlNode;
    if (node.kind === "scalar") copy = { kind: "scalar", file, start, end, value: node.value, style: node.style };
    else if (node.kind === "list")
      copy = { kind: "list", file, start, end, items: node.items.map((item) => this.node(item)), flow: node.flow };
    else {
      copy = { kind: "map", file, start, end, pairs: this.pairs(node.pairs), flow: node.flow };
      if (node.written) copy = { ...copy, written: this.pairs(node.written) };
    }
    return node.alias === undefined ? copy : { ...copy, alias: node.alias };
  }
}

/** A moved map whose pairs are copied when first read. Until then, further moves only add up. */
class DeferredMap implements MapNode {
  /** Each map has it as its own property, so that spreading and cloning keep the pairs. */
  static readonly #PAIRS = {
    enumerable: true,
    get(this: DeferredMap): readonly Pair[] {
      if (this.#behind !== 0) this.#pairs = new Mover({ file: this.file, by: this.#behind }).pairs(this.#pairs);
      this.#behind = 0;
      return this.#pairs;
    },
  };

  readonly kind = "map";
  readonly file: string;
  readonly start: number;
  readonly end: number;
  readonly flow: boolean;
  declare readonly pairs: readonly Pair[];
  #pairs: readonly Pair[];
  /** How far the pairs have yet to move. */
  #behind: number;

  constructor(map: MapNode, { file, by }: Move) {
    this.file = file;
    this.start = map.start + by;
    this.end = map.end + by;
    this.flow = map.flow;
    this.#pairs = map instanceof DeferredMap ? map.#pairs : map.pairs;
    this.#behind = map instanceof DeferredMap ? map.#behind + by : by;
    Object.defineProperty(this, "pairs", DeferredMap.#PAIRS);
  }
}
