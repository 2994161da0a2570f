import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { SCALES, type Transform } from "./transform.ts";

/** Lets the user pan and zoom. The result is to be told of every move that is not the user's. */
export function addGestures(svg: SVGSVGElement, onMove: (moved: Transform) => void): (shown: Transform) => void {
  const behaviour = zoom<SVGSVGElement, unknown>()
    .scaleExtent([SCALES.least, SCALES.most])
    .clickDistance(4)
    .filter(
      (event: MouseEvent) =>
        !event.button && !(event.type !== "wheel" && (event.target as Element).closest("[data-draggable]")),
    )
    .on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => sourceEvent && onMove(transform));
  const selection = select(svg).call(behaviour).on("dblclick.zoom", null);
  return ({ x, y, k }) => behaviour.transform(selection, zoomIdentity.translate(x, y).scale(k));
}
