import { arrange, betterDirection } from "./arrange.ts";
import { type Condensed, condense } from "./condense.ts";
import type { Graph, GraphEdge, GraphNode } from "./graph.ts";
import type { Box, Direction, Point, Shape, Size } from "./layout.ts";
import { labelSize, MAX_COLUMNS, nodeSize, shorten, shortenLabel } from "./measure.ts";
import { curve, loopOn } from "./paths.ts";

/** With more, a pane could not show the names at a size that can be read, so the drawing turns dense. */
const MAX_ROOMY = { nodes: 24, edges: 32 };
const MAX_MATCHES = 8;
/** Leaves an edge's arrowhead in sight beside its label. */
const ARROWHEAD = 9;

export interface DrawingRequest {
  /** Absent for the first drawing, which chooses one. */
  readonly direction?: Direction;
  /** Whether `direction` is for a dense drawing. A drawing of the other sort chooses its own. */
  readonly dense?: boolean;
  /** In a large graph, the group to open, or the node or edge to draw the surroundings of. */
  readonly focus?: string;
  readonly search?: string;
}

export interface DrawnNode extends GraphNode, Box {
  readonly shortLabel: string;
  readonly shortDetail: string;
}

export interface DrawnEdge extends GraphEdge {
  /** An SVG path. */
  readonly path: string;
  readonly leadsBack: boolean;
  readonly shortLabel: string;
  /** The label's centre and size. */
  readonly labelBox: Point & Size;
}

export interface Drawing extends Size {
  readonly nodes: readonly DrawnNode[];
  readonly edges: readonly DrawnEdge[];
  readonly direction: Direction;
  readonly scope: Condensed["scope"];
  readonly coveredNodes: number;
  readonly totalNodes: number;
  /** Nodes show only their names, and edges their labels only for the selection. */
  readonly dense: boolean;
  readonly matches: readonly Pick<GraphNode, "id" | "label" | "detail">[];
}

export function drawGraph(whole: Graph, request: DrawingRequest): Drawing {
  const { nodes, edges, scope, coveredNodes } = condense(whole, request.focus);
  const indexes = new Map(nodes.map(({ id }, index) => [id, index]));
  const dense = scope !== "groups" && (nodes.length > MAX_ROOMY.nodes || edges.length > MAX_ROOMY.edges);
  const shape: Shape = {
    dense,
    entry: whole.entry === undefined ? undefined : indexes.get(whole.entry),
    boxes: nodes.map((node) => nodeSize(node, dense)),
    links: edges.map(({ from, to, label }) => ({
      from: indexes.get(from)!,
      to: indexes.get(to)!,
      label: labelSize(dense ? "" : label),
    })),
  };
  const direction = ((request.dense ?? dense) === dense && request.direction) || betterDirection(shape);
  const { boxes, routes, width, height } = arrange(shape, direction);

  const drawnNodes = nodes.map((node, index): DrawnNode => ({
    ...node,
    ...boxes[index]!,
    shortLabel: shorten(node.label, MAX_COLUMNS.node),
    shortDetail: dense ? "" : shorten(node.detail, MAX_COLUMNS.detail),
  }));
  const parallel = new Map<string, number>();
  const drawnEdges = edges.map((edge, index): DrawnEdge => {
    const [{ from, to }, { via, label }] = [shape.links[index]!, routes[index]!];
    const { path, end, leadsBack } =
      from === to ? loopOn(boxes[from]!) : curve(boxes[from]!, via, boxes[to]!, direction, dense);
    const shortLabel = shortenLabel(edge.label, dense);
    const size = labelSize(shortLabel);
    // A label without room of its own goes by the arrowhead, below those of the edges that run beside this one.
    const earlier = parallel.get(`${from} ${to}`) ?? 0;
    parallel.set(`${from} ${to}`, earlier + 1);
    const side = leadsBack && from !== to ? 1 : -1;
    const byArrowhead =
      direction === "right"
        ? { x: end.x + side * (size.width / 2 + ARROWHEAD), y: end.y + earlier * size.height }
        : { x: end.x, y: end.y + side * ((earlier + 0.5) * size.height + ARROWHEAD) };
    const labelBox = { ...(label ?? byArrowhead), ...size };
    return { ...edge, path, leadsBack, shortLabel, labelBox };
  });
  return {
    nodes: drawnNodes,
    edges: drawnEdges,
    width,
    height,
    direction,
    scope,
    dense,
    coveredNodes,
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
