export type Direction = "down" | "right";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A graph as layout sees it: boxes, and links between their indexes. Names play no part, so renaming moves nothing. */
export interface Shape {
  readonly boxes: readonly Size[];
  readonly links: readonly { readonly from: number; readonly to: number; readonly label: Size }[];
}

export interface Layout extends Size {
  /** Each box's centre. */
  readonly centres: readonly Point[];
  /** For each link, the points that it bends through between its two boxes, and its label's centre. */
  readonly routes: readonly { readonly via: readonly Point[]; readonly label: Point }[];
}

export const GAP = { across: 18, along: 40, margin: 16 };
