import { reporterFor } from "../../../engine/files/report.ts";
import type { Span } from "../../../engine/text/span.ts";
import { mainFileOf } from "../../../engine/workspace/documents.ts";
import type { Need } from "../../../engine/workspace/needs.ts";
import { type DocumentState, type Obstacles, overviewOf } from "../../../engine/workspace/overview.ts";
import { envExample, RELEASE_FILE, suppliesOf, type Supply } from "../../../engine/workspace/supply.ts";
import type { Workspace } from "../../../engine/workspace/workspace.ts";
import type { Handlers } from "../api.ts";

const MAX_USES = 3;

export interface NeedRow extends Omit<Need, "usedBy"> {
  /** The first few. */
  readonly usedBy: readonly { readonly at: Span; readonly line?: number }[];
  readonly uses: number;
  readonly supplies: readonly Supply[];
  /** Whether the variable has a value for this visit. */
  readonly isSet: boolean;
}

export interface Overview {
  readonly documents: readonly (DocumentState & { readonly file: string })[];
  readonly elsewhere: Obstacles;
  readonly needs: { readonly total: number; readonly secrets: number };
}

export const overviewQueries = {
  overview(workspace: Workspace): Overview {
    const { documents, elsewhere } = overviewOf(workspace);
    const { needs } = workspace;
    return {
      documents: documents.map((state) => ({ ...state, file: mainFileOf(state.document) })),
      elsewhere,
      needs: { total: needs.length, secrets: needs.filter(({ secret }) => secret).length },
    };
  },

  needs(workspace: Workspace): { rows: NeedRow[]; canDraft: boolean } {
    const reporter = reporterFor(workspace.tree);
    const rows = workspace.needs.map((need) => ({
      ...need,
      usedBy: need.usedBy.slice(0, MAX_USES).map((at) => ({ at, line: reporter.place(at).line })),
      uses: need.usedBy.length,
      supplies: suppliesOf(workspace, need),
      isSet: need.from === "env" && workspace.visit.environment.has(need.name),
    }));
    return { rows, canDraft: !workspace.tree.entry(RELEASE_FILE) };
  },

  envExample,
} satisfies Handlers;
