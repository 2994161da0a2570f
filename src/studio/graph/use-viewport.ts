import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import type { Box, Size } from "../../engine/graph/layout.ts";
import { afterFirstScreen } from "../session/screen-filled.ts";
import { centredOn, fitted, isInSight, scaled, type Transform } from "./transform.ts";

export interface Viewport {
  readonly fit: () => void;
  readonly scaleBy: (factor: number) => void;
  /** Pans only if the box is out of sight. */
  readonly bringIntoView: (box: Box) => void;
}

/**
 * Pans and zooms the `<g data-scene>` of an svg without rendering. The drawing is kept fitted until the user moves
 * it; from then on it holds still until `picture` changes or `fit` is called.
 */
export function useViewport(svg: RefObject<SVGSVGElement | null>, drawing: Size, picture: string): Viewport {
  const shown = useRef<Transform>({ x: 0, y: 0, k: 1 });
  const movedPicture = useRef<string>(undefined);
  const tellGestures = useRef<(shown: Transform) => void>(undefined);

  const pane = (): Size => ({ width: svg.current!.clientWidth, height: svg.current!.clientHeight });
  const show = (transform: Transform, moved: string | undefined): void => {
    const { x, y, k } = (shown.current = transform);
    svg.current?.querySelector("[data-scene]")!.setAttribute("transform", `translate(${x},${y}) scale(${k})`);
    movedPicture.current = moved;
  };
  const place = (transform: Transform, moved?: string): void => {
    show(transform, moved);
    tellGestures.current?.(transform);
  };
  const fit = (): void => place(fitted(drawing, pane()));

  const onGesture = useEffectEvent((transform: Transform) => show(transform, picture));
  useEffect(() => {
    void afterFirstScreen(() => import("./gestures.ts")).then(({ addGestures }) => {
      if (!svg.current) return;
      tellGestures.current = addGestures(svg.current, onGesture);
      tellGestures.current(shown.current);
    });
  }, [svg]);

  const onResize = useEffectEvent(() => movedPicture.current !== picture && fit());
  useLayoutEffect(() => {
    const observer = new ResizeObserver(onResize);
    observer.observe(svg.current!);
    return () => observer.disconnect();
  }, [svg, drawing.width, drawing.height, picture]);

  return {
    fit,
    scaleBy: (factor) => place(scaled(shown.current, pane(), factor), picture),
    bringIntoView(box) {
      if (movedPicture.current !== picture || isInSight(box, shown.current, pane())) return;
      place(centredOn({ x: box.x + box.width / 2, y: box.y + box.height / 2 }, pane(), shown.current.k), picture);
    },
  };
}
