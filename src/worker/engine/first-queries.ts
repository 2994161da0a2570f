import { deployQueries } from "./queries/deploy.ts";
import { documentQueries } from "./queries/documents.ts";
import { fileQueries } from "./queries/files.ts";
import { starterQueries } from "./queries/starter.ts";

/** What the first screen asks. The worker starts with only these, and fetches the rest of the registry later. */
export const FIRST_QUERIES = {
  ...deployQueries,
  ...documentQueries,
  ...fileQueries,
  ...starterQueries,
};
