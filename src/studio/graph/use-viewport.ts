import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { type RefObject, useLayoutEffect, useRef, useState } from "react";
import type { Point, Size } from "../../engine/graph/layout.ts";

const PADDING = 18;
/** Keeps the drawing clear of the controls along the lower edge. */
const FOOT = 26;
const MAX_FITTED_SCALE = 1.1;

export interface Viewport {
  readonly fit: () => void;
  readonly scaleBy: (factor: number) => void;
  /** Pans only if the box is out of sight. */
  readonly bringIntoView: (box: Point & Size) => void;
}

/**
 * Pans and zooms the `<g data-scene>` of an svg without rendering. The drawing is kept fitted until the user moves
 * it; from then on it holds still until `picture` changes or `fit` is called.
 */
export function useViewport(svg: RefObject<SVGSVGElement | null>, { width, height }: Size, picture: string): Viewport {
  const [behaviour] = useState(() => zoom<SVGSVGElement, unknown>().scaleExtent([0.08, 2.5]).clickDistance(4));
  const movedPicture = useRef<string>(undefined);

  const fit = (): void => {
    const element = svg.current!;
    const [clientWidth, clientHeight] = [element.clientWidth, element.clientHeight - FOOT];
    const scale = Math.max(
      Math.min((clientWidth - 2 * PADDING) / width, (clientHeight - 2 * PADDING) / height, MAX_FITTED_SCALE),
      0.08,
    );
    const placed = zoomIdentity
      .translate((clientWidth - width * scale) / 2, (clientHeight - height * scale) / 2)
      .scale(scale);
    behaviour.transform(select(element), placed);
    movedPicture.current = undefined;
  };

  useLayoutEffect(() => {
    const element = svg.current!;
    behaviour.filter(
      (event: MouseEvent) =>
        !event.button && !(event.type !== "wheel" && (event.target as Element).closest("[data-draggable]")),
    );
    behaviour.on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      element.querySelector("[data-scene]")!.setAttribute("transform", transform.toString());
      if (sourceEvent) movedPicture.current = picture;
    });
    select(element).call(behaviour).on("dblclick.zoom", null);
    const observer = new ResizeObserver(() => movedPicture.current !== picture && fit());
    observer.observe(element);
    return () => observer.disconnect();
    // oxlint-disable-next-line react/exhaustive-deps -- `fit` depends on nothing but these
  }, [svg, behaviour, width, height, picture]);

  return {
    fit,
    scaleBy(factor) {
      behaviour.scaleBy(select(svg.current!), factor);
      movedPicture.current = picture;
    },
    bringIntoView(box) {
      const element = svg.current!;
      const transform = zoomTransform(element);
      const [[left, top], [right, bottom]] = [
        transform.apply([box.x, box.y]),
        transform.apply([box.x + box.width, box.y + box.height]),
      ];
      if (left >= 0 && top >= 0 && right <= element.clientWidth && bottom <= element.clientHeight) return;
      if (movedPicture.current === picture)
        behaviour.translateTo(select(element), box.x + box.width / 2, box.y + box.height / 2);
    },
  };
}
