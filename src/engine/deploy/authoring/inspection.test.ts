import { expect, test } from "vitest";
import { analysed } from "../testing/analysed.ts";
import { inspect } from "./inspection.ts";

const { tree, model, diagnostics } = analysed(
  `
  #--- main.yaml
  version: v1
  resources:
    llm: {kind: inference.Provider, impl: openai, settings: {file: llm.yaml}}
  agents:
    helper:
      card: {name: Helper}
      engine:
        kind: agent.Engine
        impl: graph
        settings:
          graph:
            name: g
            entry: ask
            nodes:
              - {id: ask, type: inference, config: {output_key: reply, system_prompt: "\${env:PROMPT}"}}
  #--- llm.yaml
  id: "\${env:PROMPT}"
  profiles: [{secrets: {api_key: sk-pasted}}]
  `,
  { PROMPT: "from the machine" },
);

const valuesIn = ({ path, value, concealed, children }) =>
  value !== undefined || concealed ? [`${path.join(".")} ${value ?? "hidden"}`] : children.flatMap(valuesIn);

function shown(focus) {
  const { parts } = inspect({ tree, model, diagnostics, settingsSchemaOf: ({ settings }) => settings }, focus);
  return parts.flatMap(({ form }) => valuesIn(form));
}

test("a resource's form goes on into its settings file, unexpanded and without its secret", () => {
  expect(shown({ id: "resource:llm" })).toEqual([
    "resources.llm.kind inference.Provider",
    "resources.llm.impl openai",
    "resources.llm.settings.id ${env:PROMPT}",
    "resources.llm.settings.profiles.0.secrets.api_key hidden",
  ]);
});

test("a node of a graph that is written in place is shown as written", () => {
  expect(shown({ agent: "helper", id: "ask" })).toEqual([
    "nodes.0.type inference",
    "nodes.0.config.system_prompt ${env:PROMPT}",
    "nodes.0.config.output_key reply",
  ]);
});
