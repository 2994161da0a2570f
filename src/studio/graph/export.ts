import type { Drawing } from "../../engine/graph/drawing.ts";

const MARGIN = 32;
const PNG_SCALE = 2;
/** Browsers refuse a larger canvas. */
const MAX_PNG_SIDE = 8192;
const PAINT = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "opacity",
  "font-family",
  "font-size",
  "font-weight",
  "text-anchor",
];

/** The picture on screen, whole, with its styles written in so that it stands alone. */
export function svgOf(live: SVGSVGElement, { width, height }: Drawing): string {
  const copy = live.cloneNode(true) as SVGSVGElement;
  const originals = live.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((element, index) => {
    const style = getComputedStyle(originals[index]!);
    for (const name of PAINT) element.setAttribute(name, style.getPropertyValue(name));
    if (element.getAttribute("data-emphasis") === "dimmed") element.removeAttribute("opacity");
    if (style.translate !== "none")
      element.setAttribute("transform", `translate(${style.translate.replaceAll("px", "")})`);
    for (const name of ["class", "style", "role", "tabindex"]) element.removeAttribute(name);
  });
  for (const control of copy.querySelectorAll("[data-draggable]")) control.remove();
  copy.querySelector("[data-scene]")!.setAttribute("transform", `translate(${MARGIN} ${MARGIN})`);
  copy.removeAttribute("class");
  copy.setAttribute("width", String(Math.ceil(width + 2 * MARGIN)));
  copy.setAttribute("height", String(Math.ceil(height + 2 * MARGIN)));
  copy.setAttribute("style", `background: ${getComputedStyle(live).backgroundColor}`);
  // XML has no way to write these at all.
  return new XMLSerializer().serializeToString(copy).replace(/[\0-\x08\v\f\x0e-\x1f]/g, " ");
}

export async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(PNG_SCALE, MAX_PNG_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** Ids are numbers, and all punctuation in labels is written as entities, so no name can be read as Mermaid or HTML. */
export function mermaidOf({ nodes, edges, direction }: Drawing): string {
  const escape = (text: string): string =>
    text.replace(/[^\p{L}\p{N} ._/-]/gu, (character) => `#${character.codePointAt(0)};`);
  const ids = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const lines = [
    ...nodes.map(({ id, label, detail }) => `${ids.get(id)}["${escape(label)}${detail && `<br>${escape(detail)}`}"]`),
    ...edges.map(
      ({ from, to, label, style }) =>
        `${ids.get(from)} ${style === "plain" ? "-->" : "-.->"}${label && `|"${escape(label)}"|`} ${ids.get(to)}`,
    ),
  ];
  return `flowchart ${direction === "down" ? "TD" : "LR"}\n${lines.map((line) => `  ${line}\n`).join("")}`;
}
