/** Where the keyboard lands in a region: the first of these that it has. */
const LANDINGS = [
  '[role="tab"][aria-selected="true"]',
  '[role="tree"], [role="textbox"], input:not([type="file"])',
  "button:not(:disabled)",
];

/** Moves the keyboard to the next or the previous part of the screen. */
export function focusNextRegion(step: 1 | -1): void {
  const regions = [...document.querySelectorAll("[data-region]")];
  const current = regions.findIndex((region) => region.contains(document.activeElement));
  const next = regions.at(current < 0 ? Math.min(step, 0) : (current + step) % regions.length);
  LANDINGS.flatMap((selector) => [...(next?.querySelectorAll<HTMLElement>(selector) ?? [])])
    .find((element) => element.checkVisibility())
    ?.focus();
}
