import type { Locator } from "@playwright/test";
import { exported, textsIn } from "./files.ts";
import { expect, type Studio } from "./studio.ts";

/** A deployment's graph and its inspector, as a user works them. */
export class GraphPane {
  readonly studio: Studio;

  constructor(studio: Studio) {
    this.studio = studio;
  }

  get region() {
    return this.studio.region("Dependency graph");
  }

  get inspector() {
    return this.studio.region("Inspector");
  }

  get canvas() {
    return this.region.getByRole("group", { name: /^Graph of / });
  }

  node(name: string) {
    return this.canvas.getByRole("button", { name: new RegExp(`^${name}, `) });
  }

  port(name: string) {
    return this.canvas.getByRole("button", { name, exact: true });
  }

  field(name: string) {
    return this.inspector.getByLabel(name, { exact: true });
  }

  /** Searches the open picker, and takes its first choice once that is the wanted one. */
  async pick(text: string) {
    const { page } = this.studio;
    await page.getByRole("dialog").getByRole("combobox").fill(text);
    await expect(page.getByRole("option", { selected: true })).toContainText(text);
    await page.keyboard.press("Enter");
  }

  async answer(label: string, text: string) {
    const { page } = this.studio;
    await page.getByRole("dialog").getByRole("textbox", { name: label }).fill(text);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog")).toBeHidden();
  }

  async add(kind: string, name: string) {
    await this.studio.button("Add").click();
    await this.pick(kind);
    await this.answer("Name", name);
    await expect(this.node(name)).toBeFocused();
  }

  async fill(name: string, text: string) {
    await this.field(name).fill(text);
    await this.field(name).press("Enter");
  }

  /** Without a target it is dropped on empty space. `during` runs just before the drop. */
  async drag(port: string, target?: Locator, during?: () => Promise<void>) {
    const { mouse } = this.studio.page;
    // A node that is still gliding to its place would be missed.
    await target?.hover({ trial: true });
    await this.port(port).locator("circle").last().hover();
    await mouse.down();
    const { x, y, width, height } = (await (target ?? this.canvas).boundingBox())!;
    await mouse.move(x + (target ? width / 2 : 12), y + height / 2, { steps: 4 });
    await during?.();
    await mouse.up();
  }

  /** Every file of the workspace, byte for byte. */
  async files() {
    return textsIn(await exported(this.studio));
  }
}
