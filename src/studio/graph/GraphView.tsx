import { ArrowDownFromLine, ArrowLeft, ArrowRightFromLine, ImageDown, Scan, ZoomIn, ZoomOut } from "lucide-react";
import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useId,
  useMemo,
  useRef,
} from "react";
import type { Drawing, DrawnEdge, DrawnNode } from "../../engine/graph/drawing.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { Spacer, Toolbar } from "../ui/Layout.tsx";
import { lazy } from "../ui/lazy.tsx";
import { Menu } from "../ui/Menu.tsx";
import { Badge, counted } from "../ui/Status.tsx";
import { emphasisOf } from "./emphasis.ts";
import type { GraphState } from "./graph-state.ts";
import { GraphSearch } from "./GraphSearch.tsx";
import { ARROWS, focusNode, nearest } from "./keyboard.ts";
import { Arrowheads, EdgeLabel, EdgeLine, type Emphasis, NodeShape } from "./Shapes.tsx";
import { useViewport } from "./use-viewport.ts";
import css from "./graph.module.css";

const SaveItems = lazy(() => import("./SaveItems.tsx"));

const ZOOM_STEP = 1.3;

interface GraphViewProps {
  /** Names the picture, and the files that it is exported to. */
  readonly name: string;
  readonly drawing: Drawing;
  readonly state: GraphState;
  /** The id of a node or an edge. Ids of the two must not collide. */
  readonly selected: string | undefined;
  /** `item` is absent for the background, and for a search result that is not drawn yet. */
  readonly onSelect: (id: string | undefined, item?: DrawnNode | DrawnEdge) => void;
  /** For a double click, and for Enter on the selected node. */
  readonly onOpen?: (node: DrawnNode) => void;
  /** In a graph with loops, where nearly everything reaches everything, only neighbours light up. */
  readonly lights?: "all" | "neighbours";
  /** The text is broken, and this is the last good picture. */
  readonly stale?: boolean;
  /** While something is dragged: the nodes that it may be dropped on. They alone light up. */
  readonly targets?: ReadonlySet<string>;
  /** Shown while there are no nodes. */
  readonly empty?: ReactNode;
  /** Floats over the lower left corner, and so moves nothing when it comes and goes. */
  readonly overlay?: ReactNode;
  /** Stands beside the picture, or below it in a narrow pane. */
  readonly drawer?: ReactNode;
  /** Controls at the start of the toolbar. */
  readonly tools?: ReactNode;
  /** Drawn above the nodes, in their coordinates. What has `data-draggable` does not pan, and is not exported. */
  readonly children?: ReactNode;
}

/** The one graph view: of a deployment, an agent, a spec's capabilities and a review. */
export function GraphView({
  name,
  drawing,
  state,
  selected,
  onSelect,
  onOpen,
  lights = "all",
  stale,
  targets,
  empty,
  overlay,
  drawer,
  tools,
  children,
}: GraphViewProps): ReactNode {
  const { nodes, edges, direction, scope, dense, coveredNodes, totalNodes } = drawing;
  const isOpened = scope === "part" || coveredNodes < totalNodes;
  const svg = useRef<SVGSVGElement>(null);
  const markers = useId();
  const viewport = useViewport(svg, drawing, `${name} ${direction} ${isOpened ? state.request.focus : scope}`);
  const lit = useMemo(() => emphasisOf(drawing, selected, lights === "all"), [drawing, selected, lights]);
  const emphasis = (id: string): Emphasis => {
    if (targets && id !== selected) return targets.has(id) ? "needed" : "dimmed";
    return lit.get(id) ?? (lit.size > 0 ? "dimmed" : undefined);
  };
  const nameOf = ({ to, label }: DrawnEdge): string =>
    `Edge to ${nodes.find(({ id }) => id === to)!.label}${label && `, ${label}`}`;
  const selectedNode = nodes.find(({ id }) => id === selected);

  // The first drawing chooses the direction; keeping it stops the graph from turning while the user types.
  const keepDirection = useEffectEvent(
    () => state.request.dense !== dense && edges.length > 0 && state.change({ direction, dense }),
  );
  useEffect(() => void keepDirection(), [drawing]);
  const showSelection = useEffectEvent(() => {
    if (selectedNode) viewport.bringIntoView(selectedNode);
    else if (selected !== undefined && scope !== "whole" && lit.size === 0) state.change({ focus: selected });
  });
  useEffect(() => showSelection(), [selected]);

  const itemAt = ({ target }: MouseEvent | KeyboardEvent): DrawnNode | DrawnEdge | undefined => {
    const { node, edge } = (target as Element).closest<SVGElement>("[data-node], [data-edge]")?.dataset ?? {};
    return nodes.find(({ id }) => id === node) ?? edges.find(({ id }) => id === edge);
  };
  const choose = (item: DrawnNode | DrawnEdge | undefined): void => {
    if (scope !== "groups") onSelect(item?.id, item);
    else if (item && "category" in item) state.change({ focus: item.id });
  };
  const open = (item: DrawnNode | DrawnEdge | undefined): void => {
    if (!item || !("category" in item)) return;
    if (scope === "part" && state.request.focus !== item.id) state.change({ focus: item.id });
    else onOpen?.(item);
  };
  const moveTo = (node: DrawnNode | undefined): void => {
    if (!node) return;
    focusNode(svg.current!, node.id);
    viewport.bringIntoView(node);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if ((event.target as Element).closest("[data-draggable]")) return;
    const item = itemAt(event);
    const arrow = ARROWS.get(event.key);
    if (arrow && item && "category" in item) moveTo(nearest(nodes, item, arrow));
    else if (event.key === "Enter" && item?.id === selected) open(item);
    else if (event.key === "Enter" || event.key === " ") choose(item);
    else if (event.key === "Escape") onSelect(undefined);
    else return;
    event.preventDefault();
  };

  return (
    <>
      <Toolbar>
        {tools}
        {isOpened && (
          <Button icon={ArrowLeft} look="quiet" onClick={() => state.change({ focus: undefined })}>
            All groups
          </Button>
        )}
        <Spacer />
        <GraphSearch
          state={state}
          matches={drawing.matches}
          onChoose={(id) =>
            onSelect(
              id,
              nodes.find((node) => node.id === id),
            )
          }
        />
        <Menu align="end" trigger={<IconButton icon={ImageDown} label="Save the graph" />}>
          <SaveItems name={name} drawing={drawing} svg={svg} />
        </Menu>
      </Toolbar>
      <div className={css.stage}>
        <div className={css.frame} data-stale={stale} data-dense={dense}>
          <svg
            ref={svg}
            className={css.canvas}
            role="group"
            aria-label={`Graph of ${name}`}
            onClick={(event) => !(event.target as Element).closest("[data-draggable]") && choose(itemAt(event))}
            onDoubleClick={(event) => open(itemAt(event))}
            onKeyDown={onKeyDown}
          >
            <Arrowheads prefix={markers} />
            <g data-scene>
              {edges.map((edge) => (
                <EdgeLine
                  key={edge.id}
                  edge={edge}
                  emphasis={emphasis(edge.id)}
                  markers={markers}
                  name={edge.from === selected || edge.id === selected ? nameOf(edge) : undefined}
                />
              ))}
              {nodes.map((node) => (
                <NodeShape
                  key={node.id}
                  node={node}
                  emphasis={emphasis(node.id)}
                  dense={dense}
                  tabStop={node === (selectedNode ?? nodes[0])}
                />
              ))}
              {edges.map(
                (edge) =>
                  edge.label !== "" &&
                  (!dense || edge.id === selected || (edge.from === selected && !coversAny(edge, nodes))) && (
                    <EdgeLabel key={edge.id} edge={edge} emphasis={emphasis(edge.id)} />
                  ),
              )}
              {children}
            </g>
          </svg>
          {nodes.length === 0 && <div className={css.empty}>{empty}</div>}
          <div className={css.notes}>
            {stale && <Badge tone="warning">Out of date: the text has errors</Badge>}
            {scope !== "whole" && (
              <Badge tone="info">
                {isOpened && `${coveredNodes.toLocaleString("en")} of `}
                {counted(totalNodes, "node")}
                {scope === "groups" ? " in groups. Open one, or search." : ". Double-click one to go on from it."}
              </Badge>
            )}
          </div>
          {overlay && <div className={css.overlay}>{overlay}</div>}
          <div className={css.zoom}>
            <IconButton icon={ZoomIn} label="Zoom in" onClick={() => viewport.scaleBy(ZOOM_STEP)} />
            <IconButton icon={ZoomOut} label="Zoom out" onClick={() => viewport.scaleBy(1 / ZOOM_STEP)} />
            <IconButton icon={Scan} label="Fit to view" onClick={viewport.fit} />
            <IconButton
              icon={direction === "down" ? ArrowRightFromLine : ArrowDownFromLine}
              label={direction === "down" ? "Lay out left to right" : "Lay out top to bottom"}
              onClick={() => state.change({ dense, direction: direction === "down" ? "right" : "down" })}
            />
          </div>
        </div>
        {drawer && <div className={css.drawer}>{drawer}</div>}
      </div>
    </>
  );
}

/** A dense graph keeps no room for labels. One that would hide a node shows only while its edge is selected. */
function coversAny({ labelBox: label }: DrawnEdge, nodes: readonly DrawnNode[]): boolean {
  return nodes.some(
    ({ x, y, width, height }) =>
      Math.abs(x + width / 2 - label.x) < (width + label.width) / 2 &&
      Math.abs(y + height / 2 - label.y) < (height + label.height) / 2,
  );
}
