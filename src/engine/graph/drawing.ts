import { arrange, betterDirection } from "./arrange.ts";
import { type Condensed, condense } from "./condense.ts";
import type { Graph, GraphEdge, GraphNode } from "./graph.ts";
import type { Direction, Point, Shape, Size } from "./layout.ts";

const NODE_HEIGHT = 44;
/** The room that a node's icon and padding take. */
const NODE_CHROME = 52;
/** Widths come in steps, so that typing a name seldom moves anything. */
const WIDTH_STEP = 24;
const MAX_NODE_CHARACTERS = 26;
const MAX_LABEL_CHARACTERS = 24;
/** With more edges, labels would crowd the nodes out, and show only on the selection. */
const MAX_LABELLED_EDGES = 56;
const MAX_MATCHES = 8;

export interface DrawingRequest {
  /** Absent for the first drawing, which chooses one. */
  readonly direction?: Direction;
  /** The pane's width over its height, for that choice. */
  readonly aspect?: number;
  /** In a large graph, the node or group to draw the surroundings of. */
  readonly focus?: string;
  readonly search?: string;
}

/** `x` and `y` are the top left corner. */
export interface DrawnNode extends GraphNode, Point, Size {
  readonly shortLabel: string;
  readonly shortDetail: string;
}

export interface DrawnEdge extends GraphEdge {
  /** An SVG path. */
  readonly path: string;
  readonly shortLabel: string;
  /** The label's centre and size. */
  readonly labelBox: Point & Size;
}

export interface Drawing extends Size {
  readonly nodes: readonly DrawnNode[];
  readonly edges: readonly DrawnEdge[];
  readonly direction: Direction;
  readonly scope: Condensed["scope"];
  readonly totalNodes: number;
  readonly labelled: boolean;
  readonly matches: readonly Pick<GraphNode, "id" | "label" | "detail">[];
}

export async function drawGraph(whole: Graph, request: DrawingRequest): Promise<Drawing> {
  const { nodes, edges, scope } = condense(whole, request.focus);
  const indexes = new Map(nodes.map(({ id }, index) => [id, index]));
  const labelled = edges.length <= MAX_LABELLED_EDGES;
  const shape: Shape = {
    boxes: nodes.map(boxOf),
    links: edges.map(({ from, to, label }) => ({
      from: indexes.get(from)!,
      to: indexes.get(to)!,
      label: labelSize(labelled ? label : ""),
    })),
  };
  const direction = request.direction ?? betterDirection(shape, request.aspect ?? 1);
  const { centres, routes, width, height } = await arrange(shape, direction);

  const drawnNodes = nodes.map((node, index): DrawnNode => {
    const [{ x, y }, box] = [centres[index]!, shape.boxes[index]!];
    const shortened = {
      shortLabel: shorten(node.label, MAX_NODE_CHARACTERS),
      shortDetail: shorten(node.detail, MAX_NODE_CHARACTERS + 4),
    };
    return { ...node, ...box, ...shortened, x: x - box.width / 2, y: y - box.height / 2 };
  });
  const drawnEdges = edges.map((edge, index): DrawnEdge => {
    const { from, to } = shape.links[index]!;
    const { path, label } =
      from === to
        ? loopOn(drawnNodes[from]!)
        : { ...routes[index]!, path: curve(drawnNodes[from]!, routes[index]!.via, drawnNodes[to]!, direction) };
    return {
      ...edge,
      path,
      shortLabel: shorten(edge.label, MAX_LABEL_CHARACTERS),
      labelBox: { ...label, ...labelSize(edge.label) },
    };
  });
  return {
    nodes: drawnNodes,
    edges: drawnEdges,
    width,
    height,
    direction,
    scope,
    labelled,
    totalNodes: whole.nodes.length,
    matches: search(whole, request.search),
  };
}

function search({ nodes }: Graph, text = ""): Drawing["matches"] {
  const wanted = text.trim().toLowerCase();
  if (wanted === "") return [];
  const rank = ({ label }: GraphNode): number => (label.toLowerCase().includes(wanted) ? label.length : Infinity);
  return nodes
    .filter(({ label, detail }) => `${label} ${detail}`.toLowerCase().includes(wanted))
    .sort((a, b) => rank(a) - rank(b) || 0)
    .slice(0, MAX_MATCHES)
    .map(({ id, label, detail }) => ({ id, label, detail }));
}

/** CJK and emoji are about twice as wide as Latin letters. */
function columnsOf(text: string): number {
  return text.length + (text.match(/[\u2e80-\ud7ff\uff00-\uff60]/g)?.length ?? 0);
}

function shorten(text: string, columns: number): string {
  if (columnsOf(text) <= columns) return text;
  let kept = text.slice(0, columns - 1);
  while (columnsOf(kept) >= columns || /[\ud800-\udbff]$/.test(kept)) kept = kept.slice(0, -1);
  return `${kept}…`;
}

function boxOf({ label, detail }: GraphNode): Size {
  const text = Math.max(
    Math.min(columnsOf(label), MAX_NODE_CHARACTERS) * 7.3,
    Math.min(columnsOf(detail), MAX_NODE_CHARACTERS + 4) * 5.7,
    60,
  );
  return { width: NODE_CHROME + Math.ceil(text / WIDTH_STEP) * WIDTH_STEP, height: NODE_HEIGHT };
}

function labelSize(label: string): Size {
  return label === ""
    ? { width: 0, height: 0 }
    : { width: Math.min(columnsOf(label), MAX_LABEL_CHARACTERS) * 6.3 + 10, height: 17 };
}

/** Leaves each box, and passes each point, in the direction of the layers. */
function curve(from: DrawnNode, via: readonly Point[], to: DrawnNode, direction: Direction): string {
  const [along, across, depth, breadth] =
    direction === "down" ? (["y", "x", "height", "width"] as const) : (["x", "y", "width", "height"] as const);
  const centre = (box: DrawnNode): Point => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
  const sideOf = (box: DrawnNode, towards: Point): Point => {
    const middle = centre(box);
    // Edges fan out along the side instead of meeting in one point.
    const lean = Math.tanh((towards[across] - middle[across]) / (2 * box[breadth])) * box[breadth] * 0.4;
    return {
      ...middle,
      [across]: middle[across] + lean,
      [along]: box[along] + (towards[along] > middle[along] ? box[depth] : 0),
    };
  };
  const points = [sideOf(from, via[0] ?? centre(to)), ...via, sideOf(to, via.at(-1) ?? centre(from))];
  const spell = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
  const bends = points.slice(1).map((point, index) => {
    const previous = points[index]!;
    const halfway = (previous[along] + point[along]) / 2;
    return `C${spell({ ...previous, [along]: halfway })} ${spell({ ...point, [along]: halfway })} ${spell(point)}`;
  });
  return `M${spell(points[0]!)}${bends.join("")}`;
}

function loopOn({ x, y, width }: DrawnNode): { path: string; label: Point } {
  const right = x + width;
  return {
    path: `M${right - 36} ${y}C${right - 40} ${y - 24} ${right - 8} ${y - 24} ${right - 12} ${y}`,
    label: { x: right - 24, y: y - 26 },
  };
}
