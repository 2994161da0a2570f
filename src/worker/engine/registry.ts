import { FIRST_QUERIES } from "./first-queries.ts";
import { assistPlans } from "./plans/assist.ts";
import { deployPlans } from "./plans/deploy.ts";
import { editPlans } from "./plans/edit.ts";
import { filePlans } from "./plans/files.ts";
import { historyPlans } from "./plans/history.ts";
import { importPlans } from "./plans/import.ts";
import { needPlans } from "./plans/needs.ts";
import { packagePlans } from "./plans/packages.ts";
import { releasePlans } from "./plans/release.ts";
import { specPlans } from "./plans/spec.ts";
import { assistQueries } from "./queries/assist.ts";
import { deployAuthoringQueries } from "./queries/deploy-authoring.ts";
import { deployValueQueries } from "./queries/deploy-values.ts";
import { exampleQueries } from "./queries/examples.ts";
import { exchangeQueries } from "./queries/exchange.ts";
import { folderQueries } from "./queries/folder.ts";
import { historyQueries } from "./queries/history.ts";
import { overviewQueries } from "./queries/overview.ts";
import { recipeQueries } from "./queries/packages-recipe.ts";
import { packageQueries } from "./queries/packages.ts";
import { problemQueries } from "./queries/problems.ts";
import { releaseQueries } from "./queries/release.ts";
import { reviewQueries } from "./queries/review.ts";
import { specQueries } from "./queries/spec.ts";

export { Workspace } from "../../engine/workspace/workspace.ts";
export { prepared } from "./prepare.ts";

export const QUERIES = {
  ...FIRST_QUERIES,
  ...assistQueries,
  ...deployAuthoringQueries,
  ...deployValueQueries,
  ...exampleQueries,
  ...exchangeQueries,
  ...folderQueries,
  ...historyQueries,
  ...overviewQueries,
  ...packageQueries,
  ...problemQueries,
  ...recipeQueries,
  ...releaseQueries,
  ...reviewQueries,
  ...specQueries,
};

export const PLANS = {
  ...assistPlans,
  ...deployPlans,
  ...editPlans,
  ...filePlans,
  ...historyPlans,
  ...importPlans,
  ...needPlans,
  ...packagePlans,
  ...releasePlans,
  ...specPlans,
};
