import { test } from "@playwright/test";
import { SPEC, withCapabilities } from "./inputs/starter.ts";
import { many } from "./inputs/texts.ts";
import { pressTab, region, sample, stopwatch, studioWith, TEXT } from "./probe.ts";

/** What each view shows only once the engine has answered. */
const VIEW_CONTENT = {
  "open the view Policy": ["Policy", `${region("Environment policy")} [role=switch]`],
  "draw the capabilities": ["Capabilities", `${region("Capability graph")} [data-node]`],
  "open the spec's form": ["Form", `${region("Spec form")} input`],
};

for (const count of [0, 20, 200]) {
  test(`a spec with ${count} more capabilities`, async ({ browser }) => {
    const studio = await studioWith(browser, withCapabilities(count), SPEC);
    const { page } = studio;
    const { repeat, inTurn } = stopwatch(page, count ? many(count, "chained capabilities") : "starter");
    await studio.select("gpt-5");
    await repeat("keystroke to resolved spec", "[role=tabpanel] table", () => page.keyboard.press("x"));
    for (const [work, [view, content]] of Object.entries(VIEW_CONTENT))
      await repeat(
        work,
        content,
        () => pressTab(page, view),
        () => studio.showView("Spec"),
      );

    await studio.showView("Form");
    const model = studio.region("Spec form").getByRole("textbox", { name: "model" });
    await inTurn({
      async "edit in the spec's form"(round) {
        await model.fill(`model-${round}`);
        return sample(page, TEXT, () => model.press("Enter"));
      },
    });
    await studio.showView("Policy");
    const key = page.getByRole("switch", { name: "OPENAI_API_KEY" });
    await key.click();
    await repeat("switch a policy, until Problems", region("Problems"), () => key.click());
    await studio.showView("Spec");
    await repeat("convert a spec", TEXT, () => page.getByRole("button", { name: /^Convert to/ }).click());
    await page.close();
  });
}
