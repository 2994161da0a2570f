import type { Offers } from "../../../engine/deploy/authoring/offers.ts";
import type { FormField } from "../../../engine/schema/form.ts";
import type { YamlChange } from "../../../engine/yaml/change.ts";
import type { Suggestion } from "../../form/form-context.ts";

const SOURCE = /^\{(file|embed): (.+)\}$/;

const plain = (values: readonly string[]): Suggestion[] => values.map((value) => ({ value }));
const takesSource = ({ role }: FormField): boolean => role === "source" || role === "graph";

export function suggestionsFor(field: FormField, offers: Offers): Suggestion[] {
  const { role, path, label, secret } = field;
  const { resources, files, embeds } = offers;
  if (role === "resource") {
    if (path[0] !== "runtime") return plain(resources.any);
    return plain(label === "event_bus" || label === "checkpoint_store" ? resources[label] : resources.tools);
  }
  if (role === "kind") return plain(offers.kinds);
  if (role === "graph-node") return plain(label === "to" ? offers.steps : offers.steps.slice(0, -1));
  if (role === "file" || role === "embed") return plain(role === "file" ? files : embeds);
  if (takesSource(field))
    return plain([...files.map((each) => `{file: ${each}}`), ...embeds.map((each) => `{embed: ${each}}`)]);

  const inSettings = path.includes("settings") || path.includes("config");
  if (!offers.expands || !(inSettings || path[0] === "runtime")) return [];
  const usual = `${path[0] === "nodes" || path[0] === "runtime" ? "" : `${path[1]}_`}${label}`
    .replace(/\W+/g, "_")
    .toUpperCase();
  const variables = [...new Set([...offers.variables, usual])].map((name) => `\${env:${name}}`);
  const secrets = [
    ...new Set([...offers.secrets, ...offers.storePrefixes.map((prefix) => `\${secret:${prefix}${usual}}`)]),
  ];
  return [
    ...(secret && inSettings ? secrets.map((value) => ({ value, detail: "from a secret store" })) : []),
    ...variables.map((value) => ({ value, detail: "a variable" })),
  ];
}

/** A field holds text, so a file that was picked for it becomes the map that it spells. */
export function withSources(changes: readonly YamlChange[], field: FormField): YamlChange[] {
  return changes.map((change) => {
    const source =
      change.op === "set" && typeof change.value === "string" && takesSource(field) && SOURCE.exec(change.value);
    return source ? { ...change, value: { [source[1]!]: source[2]! } } : change;
  });
}
