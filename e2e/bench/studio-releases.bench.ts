import { test } from "@playwright/test";
import { RELEASE, withSecrets } from "./inputs/starter.ts";
import { many } from "./inputs/texts.ts";
import { answered, pressTab, region, sample, stopwatch, studioWith, TEXT } from "./probe.ts";

const [IDENTITY, FORM] = [region("Release identity"), region("Release form")];
const NEEDS = '[aria-label="Needed values"] [role=listitem]';

for (const count of [0, 20, 200]) {
  test(`a release with ${count} more secrets`, async ({ browser }) => {
    const studio = await studioWith(browser, withSecrets(count), RELEASE);
    const { page } = studio;
    const { repeat, inTurn, once } = stopwatch(page, count ? many(count, "secrets") : "starter");
    const type = () => page.keyboard.press("x");
    await studio.select("/app/support-agent");
    await page.keyboard.press("ArrowRight");
    await repeat("keystroke to identity", IDENTITY, type);
    await once("pin the identity", IDENTITY, () => studio.button("Pin this identity").click());
    await studio.editor.getByRole("textbox", { name: "Editor for" }).focus();
    await repeat("keystroke to the difference from a pin", '[aria-label="Changed fields"]', type);
    await once("check against a runtime", IDENTITY, () => studio.button("Add a runtime profile").click());

    const back = () => studio.showView("Identity");
    await repeat("open the view Needs", NEEDS, () => pressTab(page, "Needs"), back);
    await repeat("open the release's form", `${FORM} input`, () => pressTab(page, "Form"), back);

    await studio.open("deploy.yaml");
    await studio.replace("OPENAI_API_KEY", "OTHER_KEY");
    await studio.showView("Needs");
    await once("add a slot from Needs", NEEDS, () => studio.button("Add a slot for OTHER_KEY").click());

    await studio.open(RELEASE);
    await studio.showView("Form");
    await studio.select("9090");
    const slots = studio.button("secret");
    if ((await slots.getAttribute("aria-expanded")) === "false") await slots.click();
    const port = studio.region("Release form").getByRole("textbox", { name: "port", exact: true });
    await inTurn({
      async "edit in the release's form"(round) {
        await port.fill(String(8000 + round));
        return sample(page, TEXT, () => port.press("Enter"));
      },
      async "add a slot in the form"(round) {
        await studio.button("Add an entry to secret").click();
        return answered(page, "Name", `slot-${round}`, FORM);
      },
    });
    await page.close();
  });
}
