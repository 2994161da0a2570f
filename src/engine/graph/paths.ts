import type { Box, Direction, Point } from "./layout.ts";

export interface Course {
  /** An SVG path. */
  readonly path: string;
  readonly end: Point;
  /** It runs against the direction of the layers, as a loop does. */
  readonly leadsBack: boolean;
}

const centreOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });
const spell = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** Leaves each box, and passes each point, in the direction of the layers. */
export function curve(from: Box, via: readonly Point[], to: Box, direction: Direction, dense: boolean): Course {
  const [along, across, depth, breadth] =
    direction === "down" ? (["y", "x", "height", "width"] as const) : (["x", "y", "width", "height"] as const);
  const leadsBack = to[along] < from[along];
  const sideOf = (box: Box, towards: Point): Point => {
    const middle = centreOf(box);
    // A few edges fan out along the side. Many meet in one point, and those that lead back in another.
    const lean = dense ? Number(leadsBack) * 0.28 : Math.tanh((towards[across] - middle[across]) / box[breadth]) * 0.4;
    return {
      ...middle,
      [across]: middle[across] + lean * box[breadth],
      [along]: box[along] + (towards[along] > middle[along] ? box[depth] : 0),
    };
  };
  const end = sideOf(to, via.at(-1) ?? centreOf(from));
  const points = [sideOf(from, via[0] ?? centreOf(to)), ...via, end];
  const bends = points.slice(1).map((point, index) => {
    const previous = points[index]!;
    const halfway = (previous[along] + point[along]) / 2;
    return `C${spell({ ...previous, [along]: halfway })} ${spell({ ...point, [along]: halfway })} ${spell(point)}`;
  });
  return { path: `M${spell(points[0]!)}${bends.join("")}`, end, leadsBack };
}

export function loopOn({ x, y, width }: Box): Course {
  const right = x + width;
  return {
    path: `M${right - 36} ${y}C${right - 40} ${y - 24} ${right - 8} ${y - 24} ${right - 12} ${y}`,
    end: { x: right - 30, y: y - 24 },
    leadsBack: true,
  };
}
