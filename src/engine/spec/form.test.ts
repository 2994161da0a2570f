import { expect, test } from "vitest";
import { FileTree } from "../files/tree.ts";
import { analyseSpec } from "./analyse.ts";
import { hasPastedKey, specForm } from "./form.ts";

function shown(apiKey: string, config = "") {
  const tree = FileTree.empty
    .withText("agent.yaml", `version: 1\nprovider:\n  name: openai\n  model: m\n  api_key: ${apiKey}\n`)
    .withText("drydock.yaml", config);
  const analysis = analyseSpec(tree, "agent.yaml", { environment: new Map(), unsetVariables: "need" });
  const sent = JSON.stringify([analysis, specForm(tree, "agent.yaml", analysis, () => false)]);
  return { sent, pasted: hasPastedKey(tree, "agent.yaml", analysis.policy), needs: analysis.needs };
}

test.each(["gsk_Zx81Qq", "{ env: gsk_Zx81Qq }", "{ env: sk-Zx81Qq }", "{ gsk_Zx81Qq }", "[gsk_Zx81Qq]"])(
  "no result holds the key of api_key: %s",
  (apiKey) => {
    expect(shown(apiKey).sent).not.toContain("Zx81Qq");
    expect(shown(apiKey, "specs: { agent.yaml: {} }").sent).not.toContain("Zx81Qq");
  },
);

test("a name is shown if it looks like a variable, or the policy lists it", () => {
  expect(shown("{ env: MY_KEY }")).toMatchObject({ pasted: false, needs: [{ name: "MY_KEY" }] });
  expect(shown("{ env: myKey }")).toMatchObject({ pasted: true, needs: [{ name: "[REDACTED]" }] });
  expect(shown("{ env: myKey }", "specs: { agent.yaml: { secret_names: [myKey] } }")).toMatchObject({
    pasted: false,
    needs: [{ name: "myKey" }],
  });
});
