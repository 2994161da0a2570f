import { workspaceViews } from "../overview/views.ts";
import type { View } from "./view.ts";

/** In the order of their tabs. */
export const VIEWS: readonly View[] = [...workspaceViews];
