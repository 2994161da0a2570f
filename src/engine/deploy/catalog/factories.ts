import { textOf } from "../../files/entry.ts";
import { isWithin, joinPath, relativePath } from "../../files/path.ts";
import type { FileTree } from "../../files/tree.ts";
import { error, warning } from "../../text/diagnostic.ts";
import { closestName } from "../../text/suggest.ts";
import { fieldOf, valueOf } from "../../yaml/node.ts";
import { type Component, labelOf, pairName } from "../document/document.ts";
import type { Report } from "../faults.ts";
import { GraphEngine, NodeType } from "../graph/engine.ts";
import { envStore, fileStore } from "../protocol/backends.ts";
import type { Deployment } from "../protocol/deployment.ts";
import type { Factory, FactoryInput, Lifecycle } from "../protocol/registry.ts";
import { checkExpanded } from "../settings/check.ts";
import { knownText, shownText } from "../settings/expanded.ts";
import type { Machine } from "../settings/schemes.ts";
import { sourceReference } from "../settings/sources.ts";
import { ENGINE_KIND } from "./agents.ts";
import { BUILT_IN_KINDS } from "./catalog.ts";
import type { KindInfo } from "./fields.ts";
import { jsonSchemaChecker } from "./json-schema.ts";

// The catalog's factories check their settings and open nothing. Only the secret stores are the real thing.

export interface FactoryHost extends Machine {
  readonly tree: FileTree;
  /** The tree folder that `baseFolder` stands for. */
  readonly folder: string;
}

type Make = (input: FactoryInput, host: FactoryHost) => object;

/** The value of a built-in kind that has nothing to offer while it is only checked. */
const INERT = Object.freeze({ builtIn: true });

const MAKERS = new Map<string, Make>([
  ["secret.Store/env", (_, { environment }) => envStore(environment)],
  ["secret.Store/file", makeFileStore],
  ["graph.NodeType/script", makeNodeType],
  ["delegation.Directory/local", makeDirectory],
  [`${ENGINE_KIND}/graph`, (input, { tree }) => new GraphEngine(input, tree)],
]);

export function catalogFactory(kind: KindInfo, host: FactoryHost): Factory {
  const { settings, jsonSchema, items = [] } = kind;
  if (!settings) {
    const check = jsonSchema === undefined ? undefined : jsonSchemaChecker(jsonSchema);
    const value: Lifecycle = { items: new Map(items.map((item) => [item, {}])) };
    const create = ({ component, node, owner, report }: FactoryInput): Lifecycle => {
      for (const fault of check?.(node, `${labelOf(component)}.settings`, owner) ?? []) report(fault);
      return value;
    };
    return { ...kind, create };
  }
  const make = kind.kind === "inference.Provider" ? makeProvider : MAKERS.get(pairName(kind));
  const create = (input: FactoryInput): object => {
    checkExpanded(input.node, settings, `${labelOf(input.component)}.settings`, input.owner, input.report);
    return make?.(input, host) ?? INERT;
  };
  return { ...kind, create };
}

function makeProvider({ component, node, report }: FactoryInput): object {
  if ((valueOf(fieldOf(node, "id")) ?? "") === "") {
    report(
      warning(
        "provider-id",
        `The provider "${component.name}" has no id, so no model can name it. Set settings.id.`,
        component.at,
      ),
    );
  }
  return INERT;
}

function makeFileStore({ node }: FactoryInput, { tree, folder, baseFolder }: FactoryHost): Lifecycle {
  const base = knownText(fieldOf(node, "base"));
  if (base === undefined) return {};
  if (!base.startsWith("/")) return fileStore(() => tree, joinPath(folder, base));
  const [root, path] = [joinPath(baseFolder), joinPath(base)];
  return fileStore(() => tree, isWithin(root, path) ? joinPath(folder, relativePath(root, path)) : path);
}

function makeNodeType({ component, node, sources, report }: FactoryInput): NodeType {
  const reference = sourceReference(fieldOf(node, "source"));
  const script = reference && sources.read(reference, component);
  if (script && textOf(script.file) === "") {
    report(error("deploy.bad-source", `The source file "${shownText(reference.value)}" is empty.`, reference.value));
  }
  return new NodeType(knownText(fieldOf(node, "type")));
}

function makeDirectory(): object {
  const agents: string[] = [];
  const bindDeployment = (deployment: Deployment): void => deployment.agents.forEach((_, name) => agents.push(name));
  return { ...INERT, agents, bindDeployment };
}

/** Stands in for every pair that the catalog lacks, and warns of each use. */
export function uncheckedFactories(catalog: readonly KindInfo[], report: Report): (component: Component) => Factory {
  const messages = new Map<string, string>();
  const factory: Factory = { kind: "unchecked", unchecked: true, create: () => ({}) };
  const messageFor = (component: Component): string => {
    const [pair, meant] = [pairName(component), meantPair(catalog, component)];
    const impls = catalog.filter(({ kind }) => kind === component.kind).map(({ impl }) => `"${impl}"`);
    const hint = meant ? ` Did you mean "${meant}"?` : impls.length > 0 ? ` Known impls: ${impls.join(", ")}.` : "";
    return `"${pair}" is not a known kind, so its deps and settings are not checked. Declare it in drydock.yaml.${hint}`;
  };
  return (component) => {
    const pair = pairName(component);
    if (!messages.has(pair)) messages.set(pair, messageFor(component));
    report(warning("unchecked-kind", messages.get(pair)!, component.at));
    return factory;
  };
}

/** Kind and impl are compared apart: a long kind that is right must not make a short impl look like a slip. */
function meantPair(catalog: readonly KindInfo[], written: Component): string | undefined {
  const nearest = (name: string, known: readonly string[]): string | undefined =>
    known.includes(name) ? name : closestName(name, known);
  const kind = nearest(
    written.kind,
    catalog.map((each) => each.kind),
  );
  const impls = catalog.filter((each) => each.kind === kind).map(({ impl }) => impl);
  const impl = nearest(written.impl, impls);
  return kind === undefined || impl === undefined ? undefined : pairName({ kind, impl });
}

export function checkEngineKind({ kind, at }: Component, report: Report): void {
  if (kind === ENGINE_KIND || !BUILT_IN_KINDS.some((each) => each.kind === kind)) return;
  report(error("deploy.not-an-engine", `The kind "${kind}" is no engine. Use ${ENGINE_KIND}.`, at));
}
