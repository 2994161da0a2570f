import { type Component, labelOf, pairName, partsOf } from "../../deploy/document/document.ts";
import { type DeploymentModel, settingsOf } from "../../deploy/model.ts";
import { expansionOf } from "../../deploy/settings/expanded.ts";
import { isLiteralSecret, shownValue } from "../../deploy/views/shown.ts";
import { fieldOf } from "../../yaml/node.ts";
import { type Fact, leafFacts, type ScalarReading, spellValue } from "./facts.ts";

/** What a deployment amounts to once its layers are merged, its files loaded and its references expanded. */
export function deploymentFacts(model: DeploymentModel): Fact[] {
  const read: ScalarReading = (node) => {
    if (isLiteralSecret(model, node)) return { value: String(node.value), secret: true };
    const expansion = expansionOf(node);
    return { value: spellValue(expansion?.secret ? expansion.written : shownValue(model, node)) };
  };
  const factsOf = (component: Component, whole: Fact): Fact[] => {
    const label = labelOf(component).replace(/^\w+\./, "");
    const settings = settingsOf(model, component);
    const deps = component.deps.map(({ key, target = "", item, targetAt }): Fact => ({
      area: "dependency",
      label: `${label} → ${key}`,
      value: item === undefined ? target : `${target}/${item}`,
      at: targetAt,
    }));
    const isEmpty = settings?.kind === "map" && settings.pairs.length === 0;
    return [
      ...deps,
      ...leafFacts(isEmpty ? undefined : settings, { area: "setting", label: labelOf(component), partOf: whole }, read),
    ];
  };

  const resources = [...model.resources.values()].flatMap((resource) => {
    const whole: Fact = { area: "resource", label: resource.name, value: pairName(resource), at: resource.at };
    return [whole, ...factsOf(resource, whole)];
  });
  const agents = [...model.agents.values()].flatMap((agent) => {
    const { name, node, at } = agent;
    const whole: Fact = { area: "agent", label: name, value: partsOf(agent).map(pairName).join(", "), at };
    const graph = model.graphs.get(name);
    return [
      whole,
      ...partsOf(agent).flatMap((part) => factsOf(part, whole)),
      ...["card", "tools", "policy"].flatMap((field) =>
        leafFacts(fieldOf(node, field), { area: "setting", label: `agents.${name}.${field}`, partOf: whole }, read),
      ),
      ...(graph?.file === undefined
        ? []
        : leafFacts(graph.root, { area: "setting", label: `agents.${name}.graph`, partOf: whole }, read)),
    ];
  });
  const order: Fact = { area: "order", label: "build order", value: model.order.map(({ name }) => name).join(" → ") };
  return resources.concat(agents, order, leafFacts(model.runtime, { area: "setting", label: "runtime" }, read));
}
