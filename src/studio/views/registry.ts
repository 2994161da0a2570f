import { deployViews } from "../deploy/views.ts";
import { workspaceViews } from "../overview/views.ts";
import { packageViews } from "../packages/views.ts";
import { releaseViews } from "../release/views.ts";
import { specViews } from "../spec/views.ts";
import type { View } from "./view.ts";

/** In the order of their tabs. */
export const VIEWS: readonly View[] = [
  ...deployViews,
  ...releaseViews,
  ...specViews,
  ...packageViews,
  ...workspaceViews,
];
