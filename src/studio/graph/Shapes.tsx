import { memo, type ReactNode } from "react";
import type { DrawnEdge, DrawnNode } from "../../engine/graph/drawing.ts";
import css from "./graph.module.css";
import { lookOf } from "./looks.ts";

/** How a node or an edge stands to the selection or the search. */
export type Emphasis = "selected" | "needed" | "needing" | "dimmed" | undefined;

export const NodeShape = memo(function NodeShape({
  node,
  emphasis,
  tabStop,
}: {
  node: DrawnNode;
  emphasis: Emphasis;
  tabStop: boolean;
}): ReactNode {
  const { id, x, y, width, height, label, detail, badge, fault, category } = node;
  const { icon: Icon, colour } = lookOf(category);
  return (
    <g
      className={css.node}
      style={{ translate: `${x}px ${y}px`, color: colour }}
      role="button"
      tabIndex={tabStop ? 0 : -1}
      aria-label={`${label}, ${detail}${fault ? `, ${fault.severity}: ${fault.message}` : ""}`}
      aria-pressed={emphasis === "selected"}
      data-node={id}
      data-category={category}
      data-change={node.change}
      data-emphasis={emphasis}
      data-fault={fault?.severity}
    >
      <title>{[label, detail, fault?.message].filter(Boolean).join("\n")}</title>
      <rect className={css.box} width={width} height={height} rx={8} />
      <rect className={css.tint} x={8} y={8} width={28} height={28} rx={6} />
      <g transform="translate(14.5 14.5)">
        <Icon size={15} />
      </g>
      <text className={css.label} x={44} y={19}>
        {node.shortLabel}
      </text>
      <text className={css.detail} x={44} y={34}>
        {node.shortDetail}
      </text>
      {badge && <Pill x={4} text={badge} className={css.badge} />}
      {fault && fault.severity !== "info" && <Pill x={width - 4} text="!" className={css.fault} />}
    </g>
  );
});

function Pill({ x, text, className }: { x: number; text: string; className: string | undefined }): ReactNode {
  const width = Math.max(17, text.length * 6 + 9);
  return (
    <g className={className} transform={`translate(${x} 0)`}>
      <rect x={-width / 2} y={-8.5} width={width} height={17} rx={8.5} />
      <text y={3.5}>{text}</text>
    </g>
  );
}

interface EdgeProps {
  readonly edge: DrawnEdge;
  readonly emphasis: Emphasis;
}

export const EdgeLine = memo(function EdgeLine({
  edge,
  emphasis,
  markers,
}: EdgeProps & { markers: string }): ReactNode {
  const tone =
    edge.fault && edge.fault.severity !== "info"
      ? edge.fault.severity
      : emphasis === "dimmed" || !emphasis
        ? "plain"
        : emphasis;
  return (
    <g
      className={css.edge}
      data-edge={edge.id}
      data-style={edge.style}
      data-change={edge.change}
      data-emphasis={emphasis}
      data-tone={tone}
    >
      <title>{[edge.label, edge.fault?.message].filter(Boolean).join("\n")}</title>
      <path className={css.reach} d={edge.path} />
      <path className={css.line} d={edge.path} markerEnd={`url(#${markers}${tone})`} />
    </g>
  );
});

export const EdgeLabel = memo(function EdgeLabel({ edge, emphasis }: EdgeProps): ReactNode {
  const { x, y, width, height } = edge.labelBox;
  return (
    <g
      className={css.edgeLabel}
      style={{ translate: `${x}px ${y}px` }}
      data-edge={edge.id}
      data-emphasis={emphasis}
      data-fault={edge.fault?.severity}
    >
      <title>{edge.label}</title>
      <rect x={-width / 2} y={-height / 2} width={width} height={height} rx={4} />
      <text y={3.5}>{edge.shortLabel}</text>
    </g>
  );
});

export function Arrowheads({ prefix }: { prefix: string }): ReactNode {
  return (
    <defs>
      {["plain", "selected", "needed", "needing", "error", "warning"].map((tone) => (
        <marker
          key={tone}
          id={prefix + tone}
          className={css.edge}
          data-tone={tone}
          markerUnits="userSpaceOnUse"
          markerWidth={8}
          markerHeight={8}
          refX={7}
          refY={4}
          orient="auto"
        >
          <path d="M0 0.5L7.500 4L0 7.500z" fill="currentColor" />
        </marker>
      ))}
    </defs>
  );
}
