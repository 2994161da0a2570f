import { editPlans } from "./plans/edit.ts";
import { filePlans } from "./plans/files.ts";
import { historyPlans } from "./plans/history.ts";
import { importPlans } from "./plans/import.ts";
import { documentQueries } from "./queries/documents.ts";
import { exchangeQueries } from "./queries/exchange.ts";
import { fileQueries } from "./queries/files.ts";
import { historyQueries } from "./queries/history.ts";
import { problemQueries } from "./queries/problems.ts";
import { starterQueries } from "./queries/starter.ts";

export const QUERIES = {
  ...fileQueries,
  ...exchangeQueries,
  ...historyQueries,
  ...documentQueries,
  ...problemQueries,
  ...starterQueries,
};

export const PLANS = {
  ...editPlans,
  ...filePlans,
  ...importPlans,
  ...historyPlans,
};
