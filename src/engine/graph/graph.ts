import type { Severity } from "../text/diagnostic.ts";
import type { Span } from "../text/span.ts";

/** What a format hands to the one graph view: a deployment's resources, an agent's nodes, a spec's capabilities. */
export interface Graph {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
  /** The node at which a flow starts. */
  readonly entry?: string;
}

export interface GraphNode {
  readonly id: string;
  readonly label: string;
  /** The second line, such as a kind and impl. */
  readonly detail: string;
  /** Chooses the icon and the colour: `agent`, `external`, `missing`, `inference`, `tool`, `script`, `end` … */
  readonly category: string;
  /** A short mark in the corner, such as the place in the build order. */
  readonly badge?: string;
  readonly fault?: GraphFault;
  readonly change?: Change;
  /** Its name in the text. */
  readonly at?: Span;
}

export interface GraphEdge {
  readonly id: string;
  readonly from: string;
  readonly to: string;
  readonly label: string;
  /** `implied` is an edge that nobody wrote, such as the one to a secret store. */
  readonly style: "plain" | "implied" | "conditional" | "conflict";
  readonly fault?: GraphFault;
  readonly change?: Change;
  readonly at?: Span;
}

/** In a review, how a node or an edge differs from the earlier version. */
export type Change = "added" | "removed" | "changed";

/** The worst diagnostic on a node or an edge. */
export interface GraphFault {
  readonly severity: Severity;
  readonly message: string;
}
