import { test } from "@playwright/test";
import { GraphPane } from "../support/graph.ts";
import { AGENT_GRAPH, withNodes } from "./inputs/starter.ts";
import { many } from "./inputs/texts.ts";
import { afterPauseInTyping, answered, goToLine, sample, settle, stopwatch, studioWith, UNDERLINE } from "./probe.ts";

const LINES_PER_NODE = 5;
const [NODES, EDGES] = ["[data-node]", "[data-edge]"];

for (const count of [50, 500, 5000]) {
  test(`an agent's graph of ${count} nodes`, async ({ browser }) => {
    const studio = await studioWith(browser, withNodes(count), "deploy.yaml");
    const { page } = studio;
    const graph = new GraphPane(studio);
    const { repeat, inTurn } = stopwatch(page, many(count, "nodes"));
    await repeat(
      "open an agent's graph",
      NODES,
      () => graph.node("support").dblclick(),
      () => studio.button("Resources").click(),
    );

    await studio.open(AGENT_GRAPH);
    await inTurn({
      async "underline a field of a node"(round) {
        await goToLine(page, 6 + LINES_PER_NODE * (count / 2 + round), 7);
        const elapsed = await sample(page, UNDERLINE, () => page.keyboard.press("q"));
        await page.keyboard.press("Control+z");
        await afterPauseInTyping(page);
        return elapsed;
      },
    });

    await inTurn({
      async "add a node"(round) {
        await studio.button("Add").click();
        await graph.pick("tool");
        return answered(page, "Name", `new${round}`, NODES);
      },
      async "add an edge"() {
        await graph.port("Add an edge").press("Enter");
        return sample(page, EDGES, () => graph.pick("step7"));
      },
      "give an edge a condition": () => sample(page, "[data-scene]", () => graph.fill("condition", "done == true")),
      async "delete a node"(round) {
        await graph.node(`new${round}`).press("Enter");
        await settle(page);
        return sample(page, NODES, () => studio.button("Delete").click());
      },
    });
    await page.close();
  });
}
