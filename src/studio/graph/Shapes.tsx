import { memo, type ReactNode } from "react";
import type { DrawnEdge, DrawnNode } from "../../engine/graph/drawing.ts";
import type { Point } from "../../engine/graph/layout.ts";
import { lookOf } from "./looks.ts";
import css from "./graph.module.css";

/** How a node or an edge stands to the selection or the search. */
export type Emphasis = "selected" | "needed" | "needing" | "dimmed" | undefined;

export const NodeShape = memo(function NodeShape({
  node,
  emphasis,
  tabStop,
  dense,
}: {
  node: DrawnNode;
  emphasis: Emphasis;
  tabStop: boolean;
  dense: boolean;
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
      <rect className={css.box} width={width} height={height} rx={dense ? 6 : 9} />
      <g transform={dense ? "translate(3 3)" : "translate(9 9)"}>
        <rect className={css.tint} width={20} height={20} rx={5} />
        <g transform="translate(3.5 3.5)">
          <Icon size={13} />
        </g>
        <text className={css.label} x={dense ? 24 : 26} y={14.5}>
          {node.shortLabel}
        </text>
        <text className={css.detail} y={35}>
          {node.shortDetail}
        </text>
      </g>
      {badge && !(dense && /^\d+$/.test(badge)) && (
        <Pill x={2} y={dense || badge.length > 3 ? -5 : 0} text={badge} className={css.badge} />
      )}
      {fault && fault.severity !== "info" && (
        <g transform={`translate(${width - 2} 1) scale(${dense ? 0.7 : 1})`}>
          <Pill x={0} y={0} text="!" className={css.fault} />
        </g>
      )}
    </g>
  );
});

function Pill({ x, y, text, className }: Point & { text: string; className: string | undefined }): ReactNode {
  const width = Math.max(17, text.length * 6 + 9);
  return (
    <g className={className} transform={`translate(${x} ${y})`}>
      <rect x={-width / 2} y={-8.5} width={width} height={17} rx={8.5} />
      <text y={3.5}>{text}</text>
    </g>
  );
}

interface EdgeProps {
  readonly edge: DrawnEdge;
  readonly emphasis: Emphasis;
}

function toneOf({ fault, leadsBack }: DrawnEdge, emphasis: Emphasis): string {
  if (fault && fault.severity !== "info") return fault.severity;
  if (emphasis && emphasis !== "dimmed") return emphasis;
  return leadsBack ? "back" : "plain";
}

export const EdgeLine = memo(function EdgeLine({
  edge,
  emphasis,
  markers,
  name,
}: EdgeProps & {
  markers: string;
  /** Given if the keyboard stops at this edge. */
  name?: string;
}): ReactNode {
  const tone = toneOf(edge, emphasis);
  return (
    <g
      className={css.edge}
      {...(name && { role: "button", tabIndex: 0, "aria-label": name, "aria-pressed": emphasis === "selected" })}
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
      {["plain", "back", "selected", "needed", "needing", "error", "warning"].map((tone) => (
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
          <path d="M0 0.5L7.5 4L0 7.5z" fill="currentColor" />
        </marker>
      ))}
    </defs>
  );
}
