import { downloaded, textsIn } from "./files.ts";
import { expect, type Studio } from "./studio.ts";

export const VOICE = "repository/packages/voice_reply.yaml";

/** The package views as a user works them. */
export function packagesOf(studio: Studio) {
  const { page } = studio;
  const [form, changes] = [studio.region("Package options"), studio.region("Changes")];
  const file = (path: string) => page.getByRole("group", { name: "Changed files" }).getByTitle(`agents/${path},`);
  return {
    form,
    changes,
    file,
    field: (prompt: string) => form.getByLabel(prompt, { exact: true }),
    lane: (name: string) => page.getByRole("list", { name, exact: true }).getByRole("listitem"),
    row: (table: string, text: string) => page.getByRole("table", { name: table }).getByRole("row", { name: text }),

    diffOf: async (path: string) => {
      await file(path).click();
      await expect(file(path)).toHaveAttribute("aria-pressed", "true");
      return page.locator(".monaco-diff-editor .editor.modified");
    },

    apply: async (verb = "Install") => {
      await form.getByRole("button", { name: verb, exact: true }).click();
      await expect(form.getByRole("button", { name: "Reconfigure" })).toBeDisabled();
    },

    /** The texts of the exported core, by path. `choice` answers the question about secrets. */
    exportedCore: async (choice?: RegExp) =>
      textsIn(
        await downloaded(studio, async () => {
          await studio.button("Export").click();
          await page.getByRole("menuitem", { name: "Core as zip" }).click();
          if (choice) await page.getByRole("dialog").getByRole("button", { name: choice }).click();
        }),
      ),
  };
}
