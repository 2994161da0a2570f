import { deployPlans } from "./plans/deploy.ts";
import { assistPlans } from "./plans/assist.ts";
import { editPlans } from "./plans/edit.ts";
import { filePlans } from "./plans/files.ts";
import { historyPlans } from "./plans/history.ts";
import { importPlans } from "./plans/import.ts";
import { releasePlans } from "./plans/release.ts";
import { specPlans } from "./plans/spec.ts";
import { needPlans } from "./plans/needs.ts";
import { assistQueries } from "./queries/assist.ts";
import { deployQueries } from "./queries/deploy.ts";
import { packagePlans } from "./plans/packages.ts";
import { deployAuthoringQueries } from "./queries/deploy-authoring.ts";
import { deployValueQueries } from "./queries/deploy-values.ts";
import { documentQueries } from "./queries/documents.ts";
import { exchangeQueries } from "./queries/exchange.ts";
import { fileQueries } from "./queries/files.ts";
import { folderQueries } from "./queries/folder.ts";
import { historyQueries } from "./queries/history.ts";
import { exampleQueries } from "./queries/examples.ts";
import { overviewQueries } from "./queries/overview.ts";
import { packageQueries } from "./queries/packages.ts";
import { problemQueries } from "./queries/problems.ts";
import { releaseQueries } from "./queries/release.ts";
import { specQueries } from "./queries/spec.ts";
import { reviewQueries } from "./queries/review.ts";

export const QUERIES = {
  ...assistQueries,
  ...exampleQueries,
  ...fileQueries,
  ...exchangeQueries,
  ...historyQueries,
  ...overviewQueries,
  ...folderQueries,
  ...documentQueries,
  ...deployQueries,
  ...deployAuthoringQueries,
  ...deployValueQueries,
  ...packageQueries,
  ...problemQueries,
  ...releaseQueries,
  ...specQueries,
  ...reviewQueries,
};

export const PLANS = {
  ...assistPlans,
  ...editPlans,
  ...deployPlans,
  ...releasePlans,
  ...specPlans,
  ...filePlans,
  ...importPlans,
  ...packagePlans,
  ...historyPlans,
  ...needPlans,
};
