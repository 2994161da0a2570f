import { oncePer } from "../../../engine/collections/memo.ts";
import { resourceGraph } from "../../../engine/deploy/views/resource-graph.ts";
import { type Drawing, drawGraph, type DrawingRequest } from "../../../engine/graph/drawing.ts";
import type { DeploymentRef } from "../../../engine/workspace/documents.ts";
import { overlayGraphs } from "../../../engine/workspace/review/graph.ts";
import { reviewAsMarkdown, type ReviewSection, sectionsOf } from "../../../engine/workspace/review/markdown.ts";
import { type Review, sameDocumentIn } from "../../../engine/workspace/review/review.ts";
import { Workspace } from "../../../engine/workspace/workspace.ts";
import { decodeLink } from "../../../exchange/link/link.ts";
import { viewTree } from "../../../exchange/pack.ts";
import { review } from "../../../exchange/review.ts";
import { readZip } from "../../../exchange/zip/read.ts";
import type { PackedTree } from "../../storage/api.ts";
import type { Handlers } from "../api.ts";

/** The screen lists this many for each document; the Markdown has them all. */
const MAX_LISTED = 200;

export type BaselineSource = { readonly files: PackedTree } | { readonly zip: Uint8Array } | { readonly link: string };

/** The version to compare with. It is too large to send with each question, so the worker keeps the latest. */
let baseline: { id: string; workspace: Workspace; reviewOf: (workspace: Workspace) => Review } | undefined;

const baselineOf = (id: string): typeof baseline => (baseline?.id === id ? baseline : undefined);

export const reviewQueries = {
  /** Gives the reason if the source cannot be read. */
  async setBaseline(_: unknown, { id, source }: { id: string; source: BaselineSource }): Promise<string | undefined> {
    const read =
      "files" in source
        ? { ok: true as const, tree: viewTree(source.files) }
        : "zip" in source
          ? await readZip(source.zip)
          : decodeLink(source.link.slice(source.link.indexOf("#") + 1));
    if (!read.ok) return read.message;
    const earlier = new Workspace(read.tree);
    // Variables of this visit would make the two sides differ where their files do not.
    baseline = { id, workspace: earlier, reviewOf: oncePer(({ tree }) => review(earlier, new Workspace(tree))) };
    return undefined;
  },

  /** Null if the worker no longer has that baseline. */
  review(workspace: Workspace, { id }: { id: string }): (ReviewSection & { total: number })[] | null {
    const found = baselineOf(id)?.reviewOf(workspace);
    return found
      ? sectionsOf(found).map((section) => ({
          ...section,
          differences: section.differences.slice(0, MAX_LISTED),
          total: section.differences.length,
        }))
      : null;
  },

  reviewMarkdown: (workspace: Workspace, { id }: { id: string }): string =>
    reviewAsMarkdown(baselineOf(id)!.reviewOf(workspace)),

  async reviewGraph(
    workspace: Workspace,
    { id, document, request }: { id: string; document: DeploymentRef; request: DrawingRequest },
  ): Promise<Drawing | undefined> {
    const known = baselineOf(id);
    const [before, after] = [known?.workspace, workspace].map((side) => {
      const same = side && sameDocumentIn(side, document);
      const model = same?.type === "deployment" ? side!.deployment(same).model : undefined;
      return model ? resourceGraph(model, []) : { nodes: [], edges: [] };
    });
    const differences = known
      ?.reviewOf(workspace)
      .documents.find(
        (each) => each.document.path === document.path && each.document.name === document.name,
      )?.differences;
    return differences && drawGraph(overlayGraphs(before!, after!, differences), request);
  },
} satisfies Handlers;
