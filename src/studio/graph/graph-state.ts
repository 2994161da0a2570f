import { useState } from "react";
import type { DrawingRequest } from "../../engine/graph/drawing.ts";

/** What the user has asked of one graph view. Its `request` goes to the query that draws the graph. */
export interface GraphState {
  readonly request: DrawingRequest;
  readonly change: (request: DrawingRequest) => void;
}

export function useGraphState(): GraphState {
  const [request, setRequest] = useState<DrawingRequest>({});
  return { request, change: (changed) => setRequest((earlier) => ({ ...earlier, ...changed })) };
}
