import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef, useState } from "react";
import type { Selection } from "../../../engine/deploy/authoring/selection.ts";
import type { DrawnNode } from "../../../engine/graph/drawing.ts";
import type { Point } from "../../../engine/graph/layout.ts";
import type { Author } from "./author.ts";
import { type Connector, connectorsOf } from "./connectors.tsx";
import css from "./authoring.module.css";

interface PortsProps {
  readonly node: DrawnNode;
  readonly nodes: readonly DrawnNode[];
  readonly author: Author;
  readonly agent: string | undefined;
  readonly selection: Selection;
  /** Told where the port that is being dragged may land, and nothing once it is let go. */
  readonly onTargets: (targets: ReadonlySet<string> | undefined) => void;
}

const SPACING = 16;
/** A press that moves less, in pixels, is a click. */
const DRAG_DISTANCE = 5;

/** The selected node's connectors, in a row along its lower edge. */
export default function Ports({ node, nodes, author, agent, selection, onTargets }: PortsProps): ReactNode {
  const connectors = connectorsOf(author, agent, selection);
  const [drag, setDrag] = useState<{ index: number; to: Point }>();
  const press = useRef<Point & { dragged: boolean }>(undefined);
  const placeOf = (index: number): Point => ({
    x: node.x + node.width / 2 + (index - (connectors.length - 1) / 2) * SPACING,
    y: node.y + node.height,
  });
  const letGo = (): void => {
    press.current = undefined;
    setDrag(undefined);
    onTargets(undefined);
  };

  const move = ({ clientX, clientY, currentTarget }: PointerEvent<SVGGElement>, index: number): void => {
    const pressed = press.current;
    if (!pressed || (!pressed.dragged && Math.hypot(clientX - pressed.x, clientY - pressed.y) < DRAG_DISTANCE)) return;
    if (!pressed.dragged)
      void connectors[index]!.fitting(nodes).then((ids) => press.current === pressed && onTargets(new Set(ids)));
    pressed.dragged = true;
    const scene = currentTarget.closest<SVGGElement>("[data-scene]")!;
    setDrag({ index, to: new DOMPoint(clientX, clientY).matrixTransform(scene.getScreenCTM()!.inverse()) });
  };
  const release = ({ clientX, clientY, currentTarget }: PointerEvent<SVGGElement>, connector: Connector): void => {
    const pressed = press.current;
    letGo();
    if (!pressed) return;
    if (!pressed.dragged) return connector.choose();
    const under = document.elementsFromPoint(clientX, clientY);
    // Outside the picture, or back on the port, the drag is called off.
    if (!currentTarget.ownerSVGElement!.contains(under[0] ?? null) || currentTarget.contains(under[0]!)) return;
    const id = under
      .map((element) => element.closest<SVGElement>("[data-node]")?.dataset.node)
      .find((each) => each !== undefined);
    connector.drop(nodes.find((each) => each.id === id));
  };
  const onKeyDown = (event: KeyboardEvent, connector: Connector): void => {
    if (event.key === "Escape") letGo();
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    connector.choose();
  };

  const from = drag && placeOf(drag.index);
  return (
    <g data-draggable>
      {from && <path className={css.wire} d={`M${from.x} ${from.y}L${drag.to.x} ${drag.to.y}`} />}
      {connectors.map((connector, index) => {
        const { label, state } = connector;
        const { x, y } = placeOf(index);
        const width = label.length * 6 + 16;
        return (
          <g
            key={index}
            className={css.port}
            transform={`translate(${x} ${y})`}
            role="button"
            tabIndex={0}
            aria-label={label}
            data-state={state}
            onPointerDown={(event) => {
              if (event.button !== 0) return;
              event.currentTarget.setPointerCapture(event.pointerId);
              press.current = { x: event.clientX, y: event.clientY, dragged: false };
            }}
            onPointerMove={(event) => move(event, index)}
            onPointerUp={(event) => release(event, connector)}
            onPointerCancel={letGo}
            onKeyDown={(event) => onKeyDown(event, connector)}
          >
            <circle r={SPACING / 2} fill="transparent" />
            <circle className={css.dot} r={5} />
            <g className={css.tip}>
              <rect x={-width / 2} y={11} width={width} height={20} rx={5} />
              <text y={25}>{label}</text>
            </g>
          </g>
        );
      })}
    </g>
  );
}
