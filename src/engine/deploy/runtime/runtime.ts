import { error } from "../../text/diagnostic.ts";
import type { Span } from "../../text/span.ts";
import { suggesting } from "../../text/suggest.ts";
import { withArticle } from "../../text/words.ts";
import { contentSpan, fieldOf, isNull, itemsOf, pairOf, pairsOf, type YamlNode } from "../../yaml/node.ts";
import type { DeploymentDocument } from "../document/document.ts";
import { type Report, throwOnError } from "../faults.ts";
import type { BuilderOptions } from "../protocol/builder.ts";
import type { External } from "../protocol/deps.ts";
import type { Registry } from "../protocol/registry.ts";
import { checkExpanded } from "../settings/check.ts";
import { Expander } from "../settings/expand.ts";
import { expansionOf, isOpaque, knownText, shownText } from "../settings/expanded.ts";
import { envScheme } from "../settings/schemes.ts";
import { atUnknownName } from "../unknown-names.ts";
import { RUNTIME_SCHEMA } from "./schema.ts";

export interface DeclaredExternal extends Omit<External, "value"> {
  readonly shownName: string;
  readonly at: Span;
}

export interface Runtime {
  /** The expanded section, if there is one. */
  readonly node: YamlNode | undefined;
  readonly externals: ReadonlyMap<string, DeclaredExternal>;
  /** Whether some external's name is not known, so that no ref can be called wrong. */
  readonly hasUnnamedExternal: boolean;
}

/** Expands and checks the `runtime` section, which the builder itself never looks at. */
export function readRuntime(document: DeploymentDocument, options: BuilderOptions): Runtime {
  const { report = throwOnError } = options;
  const section = pairOf(document.root, "runtime");
  const externals = new Map<string, DeclaredExternal>();
  if (!section || isNull(section.value)) return { node: undefined, externals, hasUnnamedExternal: false };
  const schemes = new Map([["env", envScheme(options)]]);
  const node = new Expander({ ...options, schemes, defersBoard: false, report }).expand(section.value);
  checkExpanded(node, RUNTIME_SCHEMA, "runtime", section.key, report);

  const declared = itemsOf(fieldOf(node, "external_deps"));
  for (const entry of declared) {
    const [written, contract] = [fieldOf(entry, "name"), fieldOf(entry, "contract")];
    const name = knownText(written)?.trim();
    if (!name) continue;
    const [shownName, at] = [shownText(written).trim(), contentSpan(written!)];
    const refuse = (code: string, fault: string): void =>
      report(error(code, `The external "${shownName}" ${fault}.`, at));
    if (name.includes("/")) refuse("deploy.bad-value", "cannot have a / in its name");
    else if (externals.has(name)) refuse("deploy.duplicate", "is declared twice. Remove one");
    else if (document.resources.has(name)) refuse("deploy.duplicate", "has the name of a resource. Rename one");
    else
      externals.set(name, {
        shownName,
        at,
        contract: knownText(contract)?.trim() || undefined,
        shownContract: shownText(contract).trim(),
      });
  }
  return { node, externals, hasUnnamedExternal: declared.some((entry) => isOpaque(fieldOf(entry, "name"))) };
}

/** Checks that the caller supplies exactly the externals that the document declares. */
export function checkSupplied({ externals }: Runtime, supplied: ReadonlyMap<string, External>, report: Report): void {
  for (const [name, { shownName, contract, shownContract, at }] of externals) {
    const given = supplied.get(name);
    if (given?.value === undefined)
      report(error("deploy.external", `No value is supplied for the external "${shownName}".`, at));
    else if (given.contract !== contract) {
      report(
        error(
          "deploy.contract",
          `The external "${shownName}" is declared as "${shownContract}", but supplied as "${given.contract}".`,
          at,
        ),
      );
    }
  }
  for (const name of supplied.keys()) {
    if (!externals.has(name))
      report(error("deploy.external", `The supplied external "${name}" is not in runtime.external_deps.`));
  }
}

/** Checks the resources and agents that `runtime` names. */
export function checkRuntimeNames(
  { node }: Runtime,
  document: DeploymentDocument,
  registry: Registry,
  report: Report,
): void {
  const { resources, agents } = document;
  const checkResource = (written: YamlNode | undefined, field: string, type: string): void => {
    const name = knownText(written);
    if (name === undefined) return;
    const [resource, at] = [resources.get(name), contentSpan(written!)];
    const naming = `runtime.${field} names "${shownText(written)}"`;
    if (!resource) {
      const fault = error("deploy.unknown-resource", `${naming}, which is no resource of this deployment.`, at);
      return report(expansionOf(written) ? fault : atUnknownName(fault, { name }));
    }
    const provides = registry.find(resource.kind, resource.impl)?.provides ?? type;
    if (provides !== type)
      report(
        error("deploy.resource-type", `${naming}, ${withArticle(provides)}. It must be ${withArticle(type)}.`, at),
      );
  };
  for (const [field, type] of Object.entries({ event_bus: "event.Bus", checkpoint_store: "agent.CheckpointStore" })) {
    if (knownText(fieldOf(node, field))) checkResource(fieldOf(node, field), field, type);
  }

  const tools = pairOf(fieldOf(node, "dynamic_catalog"), "tools");
  const listed = new Set(pairsOf(tools?.value).map(({ name }) => name));
  for (const { name, key, value } of pairsOf(tools?.value)) {
    checkResource(value, `dynamic_catalog.tools.${name}`, "tool.Assembly");
    if (name === "default" || agents.has(name)) continue;
    const fault = error(
      "deploy.unknown-agent",
      `runtime.dynamic_catalog.tools lists "${name}", which is no agent.`,
      contentSpan(key),
    );
    report(suggesting(fault, name, [...agents.keys(), "default"]));
  }
  if (listed.size === 0 || listed.has("default")) return;
  for (const name of agents.keys()) {
    if (listed.has(name)) continue;
    report(
      error(
        "deploy.missing-field",
        `runtime.dynamic_catalog.tools lacks the agent "${name}". List it, or add default.`,
        tools!.key,
      ),
    );
  }
}
