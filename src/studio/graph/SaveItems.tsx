import type { ReactNode, RefObject } from "react";
import type { Drawing } from "../../engine/graph/drawing.ts";
import { download } from "../ui/download.ts";
import { MenuItem } from "../ui/Menu.tsx";
import { mermaidOf, pngOf, svgOf } from "./export.ts";

interface SaveItemsProps {
  /** Of the saved file, without its suffix. */
  readonly name: string;
  readonly drawing: Drawing;
  readonly svg: RefObject<SVGSVGElement | null>;
}

export default function SaveItems({ name, drawing, svg }: SaveItemsProps): ReactNode {
  return (
    <>
      <MenuItem onSelect={() => download(`${name}.svg`, svgOf(svg.current!, drawing), "image/svg+xml")}>
        As SVG
      </MenuItem>
      <MenuItem
        onSelect={() => void pngOf(svgOf(svg.current!, drawing)).then((png) => download(`${name}.png`, png, png.type))}
      >
        As PNG
      </MenuItem>
      <MenuItem onSelect={() => download(`${name}.mmd`, mermaidOf(drawing), "text/plain")}>As Mermaid</MenuItem>
    </>
  );
}
