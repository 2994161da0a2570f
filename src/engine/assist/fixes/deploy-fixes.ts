import { CONFIG_NAME, configToEdit } from "../../config/config.ts";
import { targetsFor } from "../../deploy/authoring/targets.ts";
import { pairName, SECRET_STORE } from "../../deploy/document/document.ts";
import { specFor } from "../../deploy/protocol/deps.ts";
import { referencesIn } from "../../deploy/settings/references.ts";
import { applyChanges, type Plan, planBetween } from "../../files/plan.ts";
import type { FileTree } from "../../files/tree.ts";
import { info, isError } from "../../text/diagnostic.ts";
import { closestName } from "../../text/suggest.ts";
import type { YamlChange } from "../../yaml/change.ts";
import type { Data } from "../../yaml/data.ts";
import { GO_YAML } from "../../yaml/dialects/go-yaml.ts";
import { fieldOf, type NodePath, pairOf } from "../../yaml/node.ts";
import { planEdit } from "../../yaml/plan.ts";
import { readYaml } from "../../yaml/read.ts";
import { freshName } from "../completion/entries.ts";
import { SCHEMES } from "../completion/placeholders.ts";
import { kindsFor } from "../completion/values.ts";
import { keysOf, type Spot } from "../spot.ts";
import { layerRoot, type Stack, storesOf } from "../stack.ts";
import { type Fault, type Fix, replacing } from "./fix.ts";

const MAX_TARGETS = 3;

/** The path as the file spells it, since FlowCraft takes fields in any letter case. */
function writtenPath({ parent, key, path }: Spot): NodePath {
  return parent ? [...writtenPath(parent), key ? String(key.value) : path.at(-1)!] : [];
}

function setField(spot: Spot, [field, ...rest]: readonly string[], value: Data): YamlChange {
  return {
    op: "set",
    path: [...writtenPath(spot), String(pairOf(spot.node, field!)?.key.value ?? field), ...rest],
    value,
  };
}

const edit = (tree: FileTree, file: string, changes: readonly YamlChange[]): Plan =>
  planEdit(tree, readYaml(file, tree.file(file)!, GO_YAML), changes);

/** Follows a plan with a new resource in a layer. */
function addingResource(tree: FileTree, plan: Plan, layer: string, name: string, value: Data): Plan {
  if (plan.diagnostics.some(isError)) return plan;
  const between = applyChanges(tree, plan.changes);
  const section = pairOf(layerRoot(readYaml(layer, between.file(layer)!, GO_YAML)), "resources")?.key.value;
  const added = edit(between, layer, [{ op: "set", path: [String(section ?? "resources"), name], value }]);
  if (added.diagnostics.some(isError)) return added;
  return planBetween(tree, applyChanges(between, added.changes), [...plan.diagnostics, ...added.diagnostics]);
}

/** The resource, engine or hook itself. */
function holderSpot(spot: Spot): Spot {
  return spot.parent?.holder ? holderSpot(spot.parent) : spot;
}

function layerOf({ reading: { layers, file } }: Spot): string {
  return layers!.includes(file) ? file : layers![0]!;
}

function unknownKind({ workspace: { tree }, spot: found }: Fault): Fix[] {
  const spot = holderSpot(found);
  const { holder, reading } = spot;
  if (!holder) return [];
  const stack = reading.stack!;
  const known = kindsFor(stack, holder.slot);
  const closest = closestName(pairName(holder), known.map(pairName));
  const meant = known.filter((each) =>
    closest ? pairName(each) === closest : !holder.impl && each.kind === holder.kind,
  );
  const implField = holder.slot === "resource" || holder.slot === "engine" ? "impl" : "type";
  const respelt = meant.map(({ kind, impl }): Fix => {
    const changes = [
      ...(kind === holder.kind ? [] : [setField(spot, ["kind"], kind)]),
      ...(impl === holder.impl ? [] : [setField(spot, [implField], impl)]),
    ];
    return { title: `Change to ${pairName({ kind, impl })}`, plan: () => edit(tree, reading.file, changes) };
  });
  return [
    ...respelt,
    { title: `Declare ${pairName(holder)} in ${CONFIG_NAME}`, plan: () => declaring(tree, stack, spot) },
  ];
}

/** Declares the kind with every dep that this component gives it, so that the declaration brings no new error. */
function declaring(tree: FileTree, stack: Stack, { holder, node }: Spot): Plan {
  const { kind, impl, slot, name } = holder!;
  const alike = [...stack.resources.values()].filter((each) => each.kind === kind && each.impl === impl);
  const engine = slot === "engine" ? stack.agents.get(name)?.engine : undefined;
  const targets = new Map<string, string | undefined>(keysOf(fieldOf(node, "deps")).map((key) => [key, undefined]));
  for (const { key, target } of [...alike, ...(engine ? [engine] : [])].flatMap(({ deps }) => deps))
    targets.set(key, target);
  const deps = [...targets].map(([key, target]) => ({
    name: key,
    type: stack.resources.get(target ?? "")?.kind || "any",
  }));
  const { document } = configToEdit(tree, stack.folder, stack.folder);
  const value = { kind, impl: impl || undefined, deps: deps.length > 0 ? deps : undefined };
  return planEdit(tree, document, [{ op: "insert", path: ["kinds"], value }]);
}

function missingDep({ workspace: { tree }, spot: found, diagnostic }: Fault): Fix[] {
  const spot = holderSpot(found);
  const { holder, reading } = spot;
  const stack = reading.stack!;
  // The message names the dep, or a choice of them, before anything else that it quotes.
  const names = /dep "(.*?)"(?: or "(.*?)")?/.exec(diagnostic.message)?.slice(1) ?? [];
  const specs = names.flatMap((name) => (name ? (specFor(name, holder?.info?.deps ?? []) ?? []) : []));
  return specs.flatMap(({ name, type }): Fix[] => {
    const bind = (ref: string): Plan => edit(tree, reading.file, [setField(spot, ["deps", name], ref)]);
    const targets = targetsFor(stack, type, holder);
    const makers = stack.catalog.filter(({ kind, provides }) => (provides ?? kind) === type);
    const fitting = targets.filter(({ sure }) => sure || makers.length === 0);
    if (fitting.length > 0)
      return fitting
        .slice(0, MAX_TARGETS)
        .map(({ ref }) => ({ title: `Bind ${name} to ${ref}`, plan: () => bind(ref) }));
    return makers.slice(0, MAX_TARGETS).map(({ kind, impl }) => {
      const fresh = freshName(stack, kind);
      const plan = (): Plan =>
        addingResource(tree, bind(fresh), reading.file, fresh, { kind, impl: impl || undefined });
      return { title: `Bind ${name} to a new ${pairName({ kind, impl })}`, plan };
    });
  });
}

function badReference({ workspace, at, spot: { node, reading } }: Fault): Fix[] {
  const source = reading.document.text.slice(at.start, at.end);
  const [reference] = referencesIn(source);
  if (reference?.start !== 0 || reference.flaw === "unterminated" || node.kind !== "scalar") return [];
  const { scheme, path } = reference;
  const stack = reading.stack!;
  const isSecret = scheme === "secret";
  const written = isSecret ? path.split(".")[0]! : scheme;
  const candidates = isSecret ? storesOf(stack).map(({ id }) => id) : [...SCHEMES.keys(), ...stack.schemes.keys()];
  const meant = isSecret && !path.includes(".") ? undefined : closestName(written, candidates);
  const start = at.start + source.indexOf(written, isSecret ? source.indexOf(":") : 0);
  const backslash = node.style === "double" ? "\\\\" : "\\";
  return [
    ...(meant
      ? [replacing(workspace, `Change to "${meant}"`, { ...at, start, end: start + written.length }, meant)]
      : []),
    ...(isSecret ? [] : [replacing(workspace, "Escape ${ to keep it as text", { ...at, end: at.start }, backslash)]),
  ];
}

function literalSecret({ workspace: { tree }, spot }: Fault): Fix[] {
  const { holder, path, reading } = spot;
  const stack = reading.stack!;
  const words = `${holder?.name} ${String(path.at(-1))}`.toUpperCase().match(/[A-Z][A-Z\d]*|(?<=.)\d+/g) ?? [];
  const name = words.join("_") || "SECRET";
  const stores = storesOf(stack);
  const store = stores.find(({ isDefault }) => isDefault) ?? stores.find(({ id }) => !id.includes("."));
  const reference = `\${secret:${store && !store.isDefault ? `${store.id}.` : ""}${name}}`;
  const plan = (): Plan => {
    const replaced = edit(tree, reading.file, [{ op: "set", path: writtenPath(spot), value: reference }]);
    const env = { kind: SECRET_STORE, impl: "env", settings: { default: true } };
    const whole = store ? replaced : addingResource(tree, replaced, layerOf(spot), freshName(stack, "secrets"), env);
    const where = !store || store.resource.impl === "env" ? `the variable ${name}` : `${name} in the store ${store.id}`;
    const advice = info("fix.secret-moved", `The key is out of the file. Set ${where} to it where the agent runs.`);
    return { ...whole, diagnostics: [...whole.diagnostics, advice] };
  };
  return [{ title: `Move to a secret store, as ${reference}`, plan }];
}

/** By the problem's code. */
export const DEPLOY_FIXES: ReadonlyMap<string, (fault: Fault) => Fix[]> = new Map([
  ["unchecked-kind", unknownKind],
  ["deploy.missing-dep", missingDep],
  ["deploy.unknown-scheme", badReference],
  ["deploy.unknown-store", badReference],
  ["deploy.bad-reference", badReference],
  ["literal-secret", literalSecret],
]);
