import { groupBy } from "../collections/group.ts";
import type { Graph, GraphEdge, GraphNode } from "./graph.ts";
import { worstOf } from "./worst.ts";

/** A group with more nodes opens into smaller groups. */
export const MAX_OPENED = 30;
/** Large categories are split until there are about this many groups. */
const WANTED_GROUPS = 8;

const GROUP_ID = /^\0group (\d+) (\d+) (.*)$/s;

/** Nodes of one category that follow each other, from its node number `start`. */
interface Run {
  readonly category: string;
  readonly start: number;
  readonly members: readonly GraphNode[];
}

const idOf = ({ start, members, category }: Run): string => `\0group ${start} ${start + members.length} ${category}`;
const spell = (count: number): string => count.toLocaleString("en");

/** Nothing unless `id` is that of a group. */
export function runOf({ nodes }: Graph, id = ""): Run | undefined {
  const [, start, end, category] = GROUP_ID.exec(id) ?? [];
  if (category === undefined) return undefined;
  const members = nodes.filter((node) => node.category === category).slice(Number(start), Number(end));
  return { category, start: Number(start), members };
}

/** A node for each group of the graph, or of one of its groups, and an edge for all the edges between two. */
export function groupsOf({ nodes, edges }: Graph, within?: Run): Graph {
  const wholes = within
    ? [within]
    : [...groupBy(nodes, ({ category }) => category)].map(([category, members]) => ({ category, start: 0, members }));
  const total = (within?.members ?? nodes).length;
  const groups: GraphNode[] = [];
  const groupOf = new Map<string, string>();
  for (const whole of wholes) {
    for (const run of split(whole, Math.round((WANTED_GROUPS * whole.members.length) / total))) {
      const group = nodeFor(run, run.members.length === whole.members.length);
      groups.push(group);
      for (const { id } of run.members) groupOf.set(id, group.id);
    }
  }
  return { nodes: groups, edges: bundle(edges, groupOf) };
}

function split({ category, start, members }: Run, wanted: number): Run[] {
  const count = Math.max(1, Math.min(wanted, Math.ceil(members.length / MAX_OPENED)));
  const bound = (index: number): number => Math.round((index * members.length) / count);
  return Array.from({ length: count }, (_, index) => ({
    category,
    start: start + bound(index),
    members: members.slice(bound(index), bound(index + 1)),
  }));
}

/** It bears its members' marks, which so lead the way down to a fault or a change. */
function nodeFor(run: Run, isWholeCategory: boolean): GraphNode {
  const { category, start, members } = run;
  return {
    id: idOf(run),
    label: isWholeCategory ? category : `${category} ${spell(start + 1)}–${spell(start + members.length)}`,
    detail: isWholeCategory ? `group of ${spell(members.length)}` : `${members[0]!.label} … ${members.at(-1)!.label}`,
    category,
    fault: worstOf(members.map(({ fault }) => fault)),
    change: members.some(({ change }) => change) ? "changed" : undefined,
  };
}

function bundle(edges: readonly GraphEdge[], groupOf: ReadonlyMap<string, string>): GraphEdge[] {
  const between = edges.filter(
    ({ from, to }) => groupOf.has(from) && groupOf.has(to) && groupOf.get(from) !== groupOf.get(to),
  );
  return [...groupBy(between, ({ from }) => groupOf.get(from)!)].flatMap(([from, leaving]) =>
    [...groupBy(leaving, ({ to }) => groupOf.get(to)!)].map(([to, { length }]): GraphEdge => ({
      id: from + to,
      from,
      to,
      label: spell(length),
      style: "plain",
    })),
  );
}
