import type { Command } from "commander";
import colours from "picocolors";
import { analyseDeployment } from "../../engine/deploy/analyse.ts";
import { type Component, pairName, partsOf, shortLabelOf } from "../../engine/deploy/document/document.ts";
import { type DeploymentModel, settingsOf } from "../../engine/deploy/model.ts";
import { type DeployResult, deployResult } from "../../engine/deploy/views/result.ts";
import { revealableIn, shownValue } from "../../engine/deploy/views/shown.ts";
import { parentOf } from "../../engine/files/path.ts";
import { FileTree } from "../../engine/files/tree.ts";
import { isError } from "../../engine/text/diagnostic.ts";
import { Workspace } from "../../engine/workspace/workspace.ts";
import { GO_YAML } from "../../engine/yaml/dialects/go-yaml.ts";
import { writeYaml } from "../../engine/yaml/write.ts";
import { concealedModel } from "../../exchange/secrets/concealed-model.ts";
import { type VerdictFlags, withVerdictFlags } from "../flags.ts";
import { printable } from "../terminal.ts";
import { type Host, printVerdict, type Verdict } from "../verdict.ts";

interface DeployFlags extends VerdictFlags {
  readonly revealEnv?: boolean;
}

export function register(program: Command): void {
  const command = program
    .command("deploy")
    .description("check a FlowCraft deployment, and show its build order and expanded settings")
    .argument("<file...>", "its layers, lowest priority first")
    .option("--reveal-env", "print the values of environment variables");
  withVerdictFlags(command, "drydock deploy deploy.yaml prod.yaml").action((files: string[], flags: DeployFlags) =>
    printVerdict(flags, (host) => deploy(files, flags, host)),
  );
}

function deploy(files: readonly string[], { revealEnv }: DeployFlags, { disk, environment }: Host): Verdict {
  const layers = files.map((file) => disk.pathOf(file));
  const baseFolder = disk.nativePath(parentOf(layers[0]!)).replaceAll("\\", "/");
  const {
    diagnostics,
    model,
    files: read,
  } = analyseDeployment(disk.tree, layers, {
    environment,
    unsetVariables: "error",
    baseFolder,
  });
  // In a faulty document, a secret may stand where no schema marks it.
  if (!model || diagnostics.some(isError)) return { diagnostics };
  const result = deployResult(model, { revealEnv, spell: (path) => disk.spell(path) });
  // People see what the studio would show. Only the deployment's own files are searched for secrets.
  const concealed = (): DeploymentModel => {
    const own = FileTree.empty.withAll(read.map((path) => [path, disk.tree.file(path) ?? null]));
    return concealedModel(new Workspace(own, { environment, requireEnvironment: true, baseFolder }), { layers })!;
  };
  return { diagnostics, result, describe: () => describe(concealed(), result, revealEnv) };
}

function describe(model: DeploymentModel, { provenance }: DeployResult, revealEnv?: boolean): string[] {
  const width = String(model.order.length).length;
  const margin = " ".repeat(width + 4);
  const origin = (file: string | undefined): string =>
    model.layers.length > 1 ? `  ${colours.dim(printable(file!))}` : "";
  const title = (name: string, component: Component): string =>
    `${colours.bold(printable(name))}  ${colours.cyan(printable(pairName(component)))}`;
  const details = (component: Component): string[] => {
    const deps = component.deps.map(({ key, target, item }) => `${key} → ${target}${item ? `/${item}` : ""}`);
    const settings = writeYaml(
      shownValue(model, settingsOf(model, component)!, revealEnv && revealableIn(model, component)),
      GO_YAML,
    ).trimEnd();
    return [
      ...deps.map((dep) => margin + printable(dep)),
      ...(settings === "{}" ? [] : settings.split("\n").map((line) => margin + colours.dim(printable(line)))),
    ];
  };
  const section = (heading: string, lines: readonly string[]): string[] =>
    lines.length === 0 ? [] : ["", colours.underline(heading), ...lines];

  const resources = model.order.flatMap((resource, index) => [
    `  ${String(index + 1).padStart(width)}  ${title(resource.name, resource)}${origin(provenance.resources[resource.name])}`,
    ...details(resource),
  ]);
  const externals = [...model.externals.values()].map(
    ({ shownName, shownContract }) => `  ${printable(`${shownName}  ${shownContract}`)}`,
  );
  const agents = [...model.agents.values()]
    .flatMap(partsOf)
    .flatMap((part) => [
      `  ${title(shortLabelOf(part), part)}${origin(provenance.agents[part.name])}`,
      ...details(part),
    ]);
  return [
    ...section("Resources, in build order (they close in reverse)", resources),
    ...section("Supplied by the application", externals),
    ...section("Agents", agents),
  ].slice(1);
}
