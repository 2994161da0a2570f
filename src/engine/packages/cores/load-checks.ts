import { repeats } from "../../collections/group.ts";
import { oncePerQuestion } from "../../collections/memo.ts";
import { childPath, joinPath, nameOf, parentOf, relativePath } from "../../files/path.ts";
import type { FileTree } from "../../files/tree.ts";
import { record } from "../../schema/schema.ts";
import { type Diagnostic, error, isError } from "../../text/diagnostic.ts";
import { PYYAML, textForm } from "../../yaml/dialects/pyyaml.ts";
import {
  fieldOf,
  itemsOf,
  type MapNode,
  nodeAt,
  pairOf,
  stringOf,
  stringsOf,
  valueOf,
  type YamlNode,
} from "../../yaml/node.ts";
import { parseYaml } from "../../yaml/read.ts";
import { checkShape, naming, readMapping } from "../document.ts";
import { AGENT_FILE, GROUPS, isBytecode, type ManifestKind, type Phase, PHASES, YAML_SUFFIX } from "../kinds.ts";
import { SLOT_POLICIES } from "../schemas/components.ts";
import { AGENT_SCHEMA, TOOLSETS } from "../schemas/core.ts";
import { type Core, escapeOf, readCore } from "./core.ts";
import { normaliseManifest } from "./manifest.ts";
import { readPipelinesFile } from "./pipelines.ts";

const POLICIES = record(undefined, SLOT_POLICIES, { open: true });
const FORBIDDEN_FILE = /(^|\/)(requirements\.(txt|in)|pyproject\.toml|uv\.lock)$|(^|\/)\.(pytest|mypy|ruff)_cache\//;

/** The list in a channel's settings that limits its addresses, unless it is empty. */
const ALLOW_LISTS = new Map([
  ["slack", "allowed_channels"],
  ["mattermost", "allowed_channels"],
  ["matrix", "allowed_rooms"],
  ["email", "allowed_recipients"],
]);

/** A slot or a tool. */
interface Part {
  readonly id: string;
  readonly file: string;
}

type SlotIds = Readonly<Record<Phase, ReadonlySet<string>>>;

/** Why Demiurge would refuse to load a core. A fault keeps its message and file while other parts come and go. */
export function loadFaults(tree: FileTree, folder: string): readonly Diagnostic[] {
  return oncePerQuestion(tree.entry(folder), `load faults ${folder}`, () => {
    const core = readCore(tree, folder);
    const slotsIn = (phase: Phase): Part[] => partsIn(tree, joinPath(folder, core.surface, phase), "slot.yaml");
    const idsIn = (phase: Phase): Set<string> => new Set(slotsIn(phase).map(({ id }) => id));
    const slotIds = { bootstrap: idsIn("bootstrap"), input: idsIn("input"), output: idsIn("output") };
    const tools = core.tools === undefined ? [] : partsIn(tree, joinPath(folder, core.tools), "tool.yaml");
    return [
      ...settingsFaults(tree, core),
      ...pipelineFaults(tree, core, slotIds),
      ...partFaults(tree, [...PHASES.flatMap(slotsIn), ...tools]),
      ...shadowedTools(core, tools),
      ...skillFaults(tree, core),
      ...declarationFaults(tree, core, "mcp", () => []),
      ...declarationFaults(tree, core, "schedule", (root) => [
        ...moduleFaults(root, slotIds),
        ...deliveryFaults(root, core),
      ]),
      ...forbiddenFiles(tree, core),
    ].filter(isError);
  });
}

function partsIn(tree: FileTree, folder: string, manifest: string): Part[] {
  return tree
    .list(folder)
    .map(([id]) => ({ id, file: `${childPath(folder, id)}/${manifest}` }))
    .filter(({ file }) => tree.file(file));
}

function settingsFaults(tree: FileTree, { folder }: Core): Diagnostic[] {
  const { root, diagnostics } = readMapping(tree, childPath(folder, AGENT_FILE), AGENT_FILE);
  return naming(AGENT_FILE, root ? checkShape(root, AGENT_SCHEMA) : diagnostics);
}

function pipelineFaults(tree: FileTree, core: Core, slotIds: SlotIds): Diagnostic[] {
  const { root, diagnostics } = readPipelinesFile(tree, joinPath(core.folder, core.surface, "pipelines.yaml"));
  const listed = PHASES.flatMap((phase) => {
    const items = GROUPS.flatMap((group) => itemsOf(nodeAt(root, [phase, group])));
    return slotListFaults(items, `The ${phase} pipeline`, slotIds[phase], joinPath(core.surface, phase));
  });
  return [...diagnostics, ...listed];
}

function slotListFaults(
  items: readonly YamlNode[],
  list: string,
  known: ReadonlySet<string>,
  folder: string,
): Diagnostic[] {
  const named = items.filter((item) => stringOf(item) !== undefined).map((item) => ({ id: stringOf(item)!, item }));
  return [
    ...repeats(named, ({ id }) => id).map(({ id, item }) =>
      error("core.repeated-slot", `${list} names the slot "${id}" twice. Remove one.`, item),
    ),
    ...named
      .filter(({ id }) => !known.has(id))
      .map(({ id, item }) =>
        error(
          "core.missing-slot",
          `${list} names "${id}", which needs a folder with a slot.yaml directly in ${folder}.`,
          item,
        ),
      ),
  ];
}

function partFaults(tree: FileTree, parts: readonly Part[]): Diagnostic[] {
  return [
    ...repeats(parts, ({ id }) => id).map(({ id, file }) =>
      error("core.duplicate-id", `Two slots or tools have the id "${id}". Give one another folder name.`, { file }),
    ),
    ...parts.flatMap(({ id, file }) => {
      const { root, diagnostics } = readMapping(tree, file);
      return naming(`${id}/${nameOf(file)}`, root ? checkShape(root, POLICIES) : diagnostics);
    }),
  ];
}

function shadowedTools({ settings }: Core, tools: readonly Part[]): Diagnostic[] {
  return stringsOf(nodeAt(settings, ["tools", "toolsets"])).flatMap((toolset) =>
    tools
      .filter(({ id }) => TOOLSETS.get(toolset)?.includes(id))
      .map(({ id, file }) =>
        error("core.built-in-tool", `The toolset ${toolset} already has a tool "${id}". Rename this one.`, { file }),
      ),
  );
}

function skillFaults(tree: FileTree, core: Core): Diagnostic[] {
  const root = joinPath(core.folder, core.skills);
  const skills = tree
    .walk(root, isBytecode)
    .map(([file]) => file)
    .filter((file) => (parentOf(file) === root ? file.endsWith(".md") : nameOf(file) === "SKILL.md") && tree.file(file))
    .map((file) => {
      const id = parentOf(file) === root ? nameOf(file).slice(0, -".md".length) : nameOf(parentOf(file));
      return {
        file,
        id,
        name: oncePerQuestion(tree.file(file), "skill name", () => skillName(tree.text(file) ?? "")) || id,
      };
    });
  const sharingIds = new Set(repeats(skills, ({ id }) => id));
  return [...new Set([...sharingIds, ...repeats(skills, ({ name }) => name)])].map((skill) => {
    const shared = sharingIds.has(skill) ? "its id" : `its name, "${skill.name}",`;
    const message = `The skill "${skill.id}" shares ${shared} with another. Rename one.`;
    return error("core.duplicate-skill", message, { file: skill.file });
  });
}

function skillName(text: string): string {
  const frontMatter = /^---[ \t]*\r?\n([^]*?)^---/m.exec(text);
  if (frontMatter?.index !== 0) return "";
  return textForm(valueOf(fieldOf(parseYaml("", frontMatter[1]!, PYYAML).root, "name")) ?? "").trim();
}

function declarationFaults(
  tree: FileTree,
  core: Core,
  kind: ManifestKind,
  furtherFaults: (manifest: MapNode) => Diagnostic[],
): Diagnostic[] {
  if (escapeOf(tree, core, core.declarations[kind])) return [];
  const folder = joinPath(core.folder, core.declarations[kind]);
  const manifests = tree
    .list(folder)
    .map(([name]) => ({ id: name.replace(YAML_SUFFIX, ""), file: childPath(folder, name) }))
    .filter(({ file }) => YAML_SUFFIX.test(file) && tree.file(file));
  return [
    ...repeats(manifests, ({ id }) => id).map(({ id, file }) =>
      error("core.duplicate-id", `Two ${kind} manifests have the id "${id}". Rename one.`, { file }),
    ),
    ...manifests.flatMap(({ file }) => {
      const written = readMapping(tree, file);
      const { root, diagnostics } = written.root ? normaliseManifest(kind, written.root) : written;
      return naming(nameOf(file), root && !diagnostics.some(isError) ? furtherFaults(root) : diagnostics);
    }),
  ];
}

function moduleFaults(schedule: MapNode, slotIds: SlotIds): Diagnostic[] {
  return (["input", "output"] as const).flatMap((phase) =>
    slotListFaults(
      itemsOf(nodeAt(schedule, ["modules", phase])),
      `modules.${phase}`,
      slotIds[phase],
      `the ${phase} folder`,
    ),
  );
}

function deliveryFaults(schedule: MapNode, { settings }: Core): Diagnostic[] {
  const delivery = fieldOf(schedule, "delivery");
  if (stringOf(fieldOf(delivery, "mode")) === "local") return [];
  const at = fieldOf(delivery, "channel") ?? fieldOf(delivery, "mode");
  const name = stringOf(at)!;
  const channel = pairOf(fieldOf(settings, "channels"), name)?.value;
  if (!channel)
    return [error("core.unknown-channel", `The core has no channel "${name}". Add it to ${AGENT_FILE}.`, at)];
  const list = listThatRefuses(name, channel, delivery);
  if (list === undefined) return [];
  return [
    error("core.address-not-allowed", `The channel "${name}" does not allow this address. Add it to ${list}.`, at),
  ];
}

function listThatRefuses(name: string, channel: YamlNode, delivery: YamlNode | undefined): string | undefined {
  const address = valueOf(fieldOf(delivery, name === "telegram" ? "chat_id" : "target")) ?? null;
  const holds = (list: string): boolean =>
    itemsOf(fieldOf(channel, list)).some((item) => textForm(valueOf(item) ?? "") === textForm(address));
  if (name === "telegram")
    return holds("allowed_users") || holds("allowed_chats") ? undefined : "allowed_users or allowed_chats";
  if (name === "webhook")
    return pairOf(fieldOf(channel, "delivery_targets"), textForm(address)) ? undefined : "delivery_targets";
  const list = ALLOW_LISTS.get(name);
  return list !== undefined && itemsOf(fieldOf(channel, list)).length > 0 && !holds(list) ? list : undefined;
}

function forbiddenFiles(tree: FileTree, { folder }: Core): Diagnostic[] {
  return tree
    .walk(folder, isBytecode)
    .filter(([file, entry]) => entry.kind === "file" && FORBIDDEN_FILE.test(file.slice(folder.length)))
    .map(([file]) => {
      const message = `A core cannot hold dependency files or tool caches. Remove ${relativePath(folder, file)}.`;
      return error("core.forbidden-file", message, { file });
    });
}

/** The faults that an operation adds, and, as warnings, those that it leaves in place. */
export function compareFaults(before: FileTree, after: FileTree, folder: string): Diagnostic[] {
  const identity = ({ message, at }: Diagnostic): string => `${at?.file} ${message}`;
  const existed = before.entry(folder) !== undefined;
  const old = new Map((existed ? loadFaults(before, folder) : []).map((fault) => [identity(fault), fault]));
  return loadFaults(after, folder).map((fault) => {
    const known = old.get(identity(fault));
    return known ? { ...known, severity: "warning" } : fault;
  });
}
