import { END } from "../../deploy/graph/schema.ts";
import { EMPTY_FOLDER, textFile } from "../../files/entry.ts";
import { foldersUpFrom, isWithin, nameOf, parentOf } from "../../files/path.ts";
import { planBetween } from "../../files/plan.ts";
import { KINDS } from "../../packages/kinds.ts";
import { planNewSource } from "../../packages/templates.ts";
import { hasPastedKey } from "../../spec/form.ts";
import { API_KEY_PATH } from "../../spec/parse.ts";
import { planKeyReference } from "../../spec/plans.ts";
import { SPEC_SCHEMA } from "../../spec/schema.ts";
import { type Diagnostic, isSpan } from "../../text/diagnostic.ts";
import { lineBreakOf } from "../../text/lines.ts";
import type { Span } from "../../text/span.ts";
import { planSecretSlot } from "../../workspace/supply.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Data } from "../../yaml/data.ts";
import { GO_YAML } from "../../yaml/dialects/go-yaml.ts";
import { contentSpan } from "../../yaml/node.ts";
import { writeScalar, writeYaml } from "../../yaml/write.ts";
import { policyOf } from "../completion/values.ts";
import { mentionsAt } from "../names/mentions.ts";
import { styleFor } from "../names/rewrite.ts";
import { readingsOf } from "../reading.ts";
import { componentField, isInFlow, type Spot, spotAt } from "../spot.ts";
import { DEPLOY_FIXES } from "./deploy-fixes.ts";
import { type Fault, type Fix, replacing } from "./fix.ts";

/** The ways to mend one of the workspace's problems, the likeliest first. */
export function fixesFor(workspace: Workspace, diagnostic: Diagnostic): Fix[] {
  const { at, code, suggestion } = diagnostic;
  if (!isSpan(at)) return [];
  const readings = readingsOf(workspace, at.file);
  // Of the stacks that share a file, the problem may be in only one.
  const reading =
    readings.length > 1
      ? readings.find(({ layers }) => workspace.verdictOn({ layers: layers! }).diagnostics.includes(diagnostic))
      : undefined;
  const spot = readings[0] && spotAt(reading ?? readings[0], at.start);
  const fault = spot && { workspace, diagnostic, at, spot };
  return [
    ...(suggestion === undefined ? [] : respelling(workspace, at, suggestion, spot)),
    ...(fault ? [...(DEPLOY_FIXES.get(code)?.(fault) ?? []), ...missingFile(fault), ...pastedKey(fault)] : []),
    ...(code === "needs.no-slot" ? missingSlot(workspace, at) : []),
  ];
}

function respelling(
  workspace: Workspace,
  at: Span,
  name: string,
  spot: (Spot & { onKey: boolean }) | undefined,
): Fix[] {
  const title = `Change to "${name}"`;
  if (!spot) return [replacing(workspace, title, at, name)];
  const scalar = spot.onKey ? spot.key! : spot.node;
  if (scalar.kind !== "scalar") return [];
  const content = contentSpan(scalar);
  // A graph that is written as text has all its problems at the whole of that text.
  if (spot.schema?.role === "graph" && !spot.onKey) return [];
  if (at.start > content.start || at.end < content.end) return [replacing(workspace, title, at, name)];
  if (scalar.style === "block") return [];
  return [replacing(workspace, title, scalar, writeScalar(name, styleFor(spot.reading), isInFlow(spot), scalar.style))];
}

function missingFile({ workspace: { tree }, at, spot }: Fault): Fix[] {
  const mention = mentionsAt(spot).find(({ base, scalar }) => base && scalar.start <= at.start && at.end <= scalar.end);
  if (!mention || mention.value.startsWith("/")) return [];
  const { name: path, base } = mention;
  const isFree =
    !tree.entry(path) &&
    !path.startsWith("..") &&
    (!base!.confined || isWithin(base!.folder, path)) &&
    foldersUpFrom(parentOf(path)).every((folder) => (tree.entry(folder)?.kind ?? "folder") === "folder");
  if (!isFree) return [];
  const title = `Create ${path}`;
  const role = spot.schema?.role;
  if (role === "source" || role === "slot") {
    const kind = KINDS.find((each) => each === (role === "slot" ? spot.path[0] : componentField(spot, "kind")));
    return kind ? [{ title, plan: () => planNewSource(tree, kind, path) }] : [];
  }
  const text = (): string => firstText(spot, path).replaceAll("\n", lineBreakOf(spot.reading.document.text));
  const entry = role === "folder" ? EMPTY_FOLDER : undefined;
  return [{ title, plan: () => planBetween(tree, tree.with(path, entry ?? textFile(text()))) }];
}

/** What a new file starts with, by what it is wanted for. */
function firstText({ parent, path: [section, , index] }: Spot, path: string): string {
  const write = (data: Data): string => writeYaml(data, GO_YAML, { json: path.endsWith(".json") });
  if (parent?.schema?.role === "graph") {
    const nodes = [{ id: "answer", type: "inference" }];
    return write({
      name: nameOf(path).split(".")[0] || "graph",
      entry: "answer",
      nodes,
      edges: [{ from: "answer", to: END }],
    });
  }
  if (section === "deployments") return write(index === 0 ? { version: "v1", resources: {} } : { resources: {} });
  if (section === "specs") return write({ version: 1, provider: { name: "", model: "" } });
  return "";
}

function pastedKey({ workspace: { tree }, spot: { reading, path } }: Fault): Fix[] {
  const isAtKey = reading.schema === SPEC_SCHEMA && API_KEY_PATH.every((step, index) => path[index] === step);
  if (!isAtKey || !hasPastedKey(tree, reading.file, policyOf(reading))) return [];
  return [
    { title: "Replace the key with a reference to a variable", plan: () => planKeyReference(tree, reading.file) },
  ];
}

function missingSlot(workspace: Workspace, { file, start }: Span): Fix[] {
  return workspace.needs
    .filter(({ secret, usedBy }) => secret && usedBy.some((use) => use.file === file && use.start === start))
    .map((need) => ({
      title: `Add a slot for ${need.name} to the release`,
      plan: () => planSecretSlot(workspace, need, file),
    }));
}
