export type Direction = "down" | "right";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** `x` and `y` are the top left corner. */
export type Box = Point & Size;

export interface Link {
  readonly from: number;
  readonly to: number;
  readonly label: Size;
}

/** A graph as layout sees it: boxes, and links between their indexes. Names play no part, so renaming moves nothing. */
export interface Shape {
  readonly boxes: readonly Size[];
  readonly links: readonly Link[];
  /** The box at which a flow starts. */
  readonly entry?: number;
  /** Links get no room for labels, and those that lead to one box run together. */
  readonly dense: boolean;
}

export interface Route {
  /** The points that a link passes between its two boxes. */
  readonly via: readonly Point[];
  /** The centre of its label, if that has room of its own. */
  readonly label?: Point;
}

export interface Layout extends Size {
  readonly boxes: readonly Box[];
  readonly routes: readonly Route[];
}
