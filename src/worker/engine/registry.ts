import { editPlans } from "./plans/edit.ts";
import { filePlans } from "./plans/files.ts";
import { importPlans } from "./plans/import.ts";
import { documentQueries } from "./queries/documents.ts";
import { fileQueries } from "./queries/files.ts";
import { problemQueries } from "./queries/problems.ts";
import { starterQueries } from "./queries/starter.ts";

export const QUERIES = {
  ...fileQueries,
  ...documentQueries,
  ...problemQueries,
  ...starterQueries,
};

export const PLANS = {
  ...editPlans,
  ...filePlans,
  ...importPlans,
};
