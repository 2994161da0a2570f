import { ImageDown } from "lucide-react";
import type { ReactNode, RefObject } from "react";
import type { Drawing } from "../../engine/graph/drawing.ts";
import { IconButton } from "../ui/Button.tsx";
import { download } from "../ui/download.ts";
import { Menu, MenuItem } from "../ui/Menu.tsx";
import { mermaidOf, pngOf, svgOf } from "./export.ts";

interface SaveMenuProps {
  /** Of the saved file, without its suffix. */
  readonly name: string;
  readonly drawing: Drawing;
  readonly svg: RefObject<SVGSVGElement | null>;
}

export function SaveMenu({ name, drawing, svg }: SaveMenuProps): ReactNode {
  return (
    <Menu align="end" trigger={<IconButton icon={ImageDown} label="Save the graph" />}>
      <MenuItem onSelect={() => download(`${name}.svg`, svgOf(svg.current!, drawing), "image/svg+xml")}>
        As SVG
      </MenuItem>
      <MenuItem
        onSelect={() => void pngOf(svgOf(svg.current!, drawing)).then((png) => download(`${name}.png`, png, png.type))}
      >
        As PNG
      </MenuItem>
      <MenuItem onSelect={() => download(`${name}.mmd`, mermaidOf(drawing), "text/plain")}>As Mermaid</MenuItem>
    </Menu>
  );
}
