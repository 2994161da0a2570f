import { childPath, foldersUpFrom, joinPath, nameOf, parentOf, segmentsOf } from "../../files/path.ts";
import type { FileTree } from "../../files/tree.ts";
import { type Diagnostic, error } from "../../text/diagnostic.ts";
import { type MapNode, nodeAt, stringOf } from "../../yaml/node.ts";
import { readMapping } from "../document.ts";
import { AGENT_FILE, DEFAULT_PARENTS, type Kind, type ManifestKind, PIPELINES_FILE, RECORD_FILE } from "../kinds.ts";

/** Where a core is, and where its agent.yaml says that its parts are. Folders within it are as written. */
export interface Core {
  readonly id: string;
  readonly folder: string;
  readonly agents: string;
  readonly settings?: MapNode;
  readonly surface: string;
  readonly tools?: string;
  readonly skills: string;
  readonly declarations: Readonly<Record<ManifestKind, string>>;
}

const RESERVED_FILES = [AGENT_FILE, RECORD_FILE, PIPELINES_FILE];

/** Lenient: a broken agent.yaml gives the default layout. */
export function readCore(tree: FileTree, folder: string): Core {
  const settings = readMapping(tree, childPath(folder, AGENT_FILE)).root;
  const setting = (...path: string[]): string | undefined => stringOf(nodeAt(settings, path))?.trim() || undefined;
  const surface = setting("runtime", "surface_root") ?? "agent";
  return {
    // A core that is the whole workspace has no folder to be named after.
    id: nameOf(folder) || (setting("agent", "id") ?? ""),
    folder,
    agents: parentOf(folder),
    settings,
    surface,
    tools: setting("slots", "tools"),
    skills: setting("slots", "skills") ?? `${surface}/skills`,
    declarations: {
      mcp: setting("slots", "mcp") ?? `${surface}/mcp`,
      schedule: setting("slots", "schedules") ?? `${surface}/schedules`,
    },
  };
}

export function isCoreId(id: string): boolean {
  return !["", ".", "..", AGENT_FILE].includes(id) && !/[/\\\0]/.test(id);
}

function badCoreId(id: string): Diagnostic {
  return error("package.bad-core", `"${id}" cannot be a core's id. Use a folder name, with no / or \\.`);
}

/** The folder of a core, or why there is none. */
export function findCore(tree: FileTree, agents: string, id: string): string | Diagnostic {
  if (!isCoreId(id)) return badCoreId(id);
  const folder = childPath(tree.realPath(agents) ?? agents, id);
  const kind = tree.entry(folder)?.kind;
  if (kind === "folder") return folder;
  const problem = kind === "link" ? "is a symlink. Name the agents folder that really holds it" : "does not exist";
  return error("package.unknown-core", `The core "${id}" ${problem}.`, { file: folder });
}

export function tidy(path: string): string {
  return segmentsOf(path).join("/");
}

/** Completes "The path …" if it could lead out of the core. */
export function escapeOf(tree: FileTree, core: Core, written: string): string | undefined {
  if (written.startsWith("/") || /[\\\0]/.test(written) || segmentsOf(written).includes(".."))
    return 'must be relative to the core, with no ".." or backslash';
  for (const [depth, each] of foldersUpFrom(tidy(written)).entries()) {
    const kind = tree.entry(joinPath(core.folder, each))?.kind;
    if (kind === "link") return `involves the symlink ${each}`;
    if (kind === "file" && depth > 0) return `lies below the file ${each}`;
  }
  return undefined;
}

/** Completes "The target …" if no package may own it. A core's target is its id. */
export function targetProblem(tree: FileTree, core: Core, kind: Kind, written: string): string | undefined {
  if (kind === "core") {
    if (!isCoreId(written)) return "is not a core's id, which is a folder name with no / or \\";
    if (written === core.id) return "is the core itself";
    return tree.entry(childPath(core.agents, written))?.kind === "link" ? "is a symlink" : undefined;
  }
  const target = tidy(written);
  const reserved =
    [...RESERVED_FILES, ...Object.values(DEFAULT_PARENTS), ...Object.values(core.declarations).map(tidy)].find((each) =>
      foldersUpFrom(each).includes(target),
    ) ?? RESERVED_FILES.find((each) => target.startsWith(`${each}/`));
  return (
    escapeOf(tree, core, written) ?? (reserved === undefined ? undefined : `would take over the core's own ${reserved}`)
  );
}

/** The whole-tree path of a target that has no problem. */
export function targetPath(core: Core, { kind, target }: { readonly kind: Kind; readonly target: string }): string {
  return joinPath(kind === "core" ? core.agents : core.folder, target);
}
