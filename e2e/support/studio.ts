import { test as base, expect, type Page } from "@playwright/test";

/** The studio as a user works it. */
export class Studio {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  get editor() {
    return this.page.locator('.monaco-editor[data-uri^="workspace:"]').first();
  }

  region(name: string) {
    return this.page.getByRole("region", { name, exact: true });
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async visit(url = process.env.STUDIO_URL!) {
    await this.page.goto(url);
    await this.saved();
  }

  async saved() {
    await expect(this.page.getByRole("status", { name: "Saved", exact: true })).toBeVisible();
  }

  async open(path: string) {
    await this.page.keyboard.press("Control+p");
    await this.page.getByPlaceholder("Type part of a path").fill(path);
    await this.page.locator(`[cmdk-item][data-value="${path}"]`).click();
    await expect(this.editor.getByRole("textbox", { name: `Editor for ${path}.` })).toBeFocused();
    await expect(this.editor).toHaveAttribute("data-uri", `workspace:/${encodeURI(path)}`);
  }

  async showView(title: string) {
    await this.page.getByRole("tab", { name: title, exact: true }).click();
  }

  /** Shows each view that is on offer in turn, and gives its title. */
  async *eachView() {
    await this.settled();
    const tabs = await this.page.getByRole("tablist", { name: "Views" }).getByRole("tab").all();
    expect(tabs).not.toEqual([]);
    for (const tab of tabs) {
      await tab.click();
      await this.settled();
      yield (await tab.getAttribute("aria-label"))!;
    }
  }

  /** Waits until no view is empty and the page's text holds still, for tests that cannot know what it will say. */
  async settled() {
    await expect(this.page.locator('[role="tabpanel"] > section:empty')).toHaveCount(0);
    let last: string | null;
    const holdsStill = async () => {
      const before = last;
      last = await this.page.locator("body").textContent();
      return last === before;
    };
    await expect.poll(holdsStill, { intervals: [150] }).toBe(true);
  }

  async command(title: string) {
    await this.page.keyboard.press("Control+k");
    await this.page.getByPlaceholder("Type a command").fill(title);
    await this.page.getByRole("option", { name: title }).first().click();
  }

  /** Makes a file with this text, and leaves it open. */
  async create(path: string, text: string) {
    await this.command("New file");
    await this.page.getByRole("textbox", { name: "Path" }).fill(path);
    await this.page.keyboard.press("Enter");
    await expect(this.editor).toHaveAttribute("data-uri", `workspace:/${encodeURI(path)}`);
    await this.setText(text);
  }

  /** Pastes over the open file's whole text. */
  async setText(text: string) {
    await this.selectAll();
    await this.page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
    await this.page.keyboard.press("Control+v");
  }

  /** The open file's whole text, which the page itself shows only in part. */
  async text() {
    await this.selectAll();
    await this.page.keyboard.press("Control+c");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Selects the first occurrence of a text in the open file. */
  async select(text: string) {
    await this.selectAll();
    await this.page.keyboard.press("Control+Home");
    await this.page.keyboard.press("Control+f");
    await this.editor.getByRole("textbox", { name: "Find" }).fill(text);
    await expect(this.editor.locator(".matchesCount")).toContainText(" of ");
    await this.page.keyboard.press("Escape");
  }

  async replace(text: string, replacement: string) {
    await this.select(text);
    await (replacement === "" ? this.page.keyboard.press("Delete") : this.page.keyboard.insertText(replacement));
  }

  private async selectAll() {
    await this.editor.getByRole("textbox", { name: "Editor for" }).focus();
    await this.page.keyboard.press("Control+a");
  }
}

/** Every test starts on a first visit, and fails if the page throws or breaks its content security policy. */
export const test = base.extend<{ studio: Studio }>({
  studio: async ({ page }, provide) => {
    const faults: string[] = [];
    page.on("pageerror", ({ name, message }) => name !== "Canceled" && faults.push(message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    const studio = new Studio(page);
    await studio.visit();
    await provide(studio);
    expect(faults).toEqual([]);
  },
});

export { expect };
