import { childPath } from "../files/path.ts";
import type { FileTree } from "../files/tree.ts";
import { type Span, spanOf, touches } from "../text/span.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { stringOf } from "../yaml/node.ts";
import { completeYaml } from "./completion/completion.ts";
import { type Completions, NO_COMPLETIONS } from "./completion/offer.ts";
import { slotsFor } from "./completion/slots.ts";
import { type Conceals, type Hover, hoverYaml } from "./hover.ts";
import { mentionAt, mentionsLike } from "./names/references.ts";
import { type OutlineItem, outlineOf } from "./outline.ts";
import { readingOf } from "./reading.ts";
import { completeRelease, hoverRelease, outlineRelease, releaseDefinitions } from "./release.ts";
import { spotAt } from "./spot.ts";

// What the editor asks about a place. Changes are planned in rename.ts, fixes.ts and move.ts.

export interface Cursor {
  readonly file: string;
  readonly offset: number;
  /** The stack to prefer among those that share the file. */
  readonly stack?: string;
}

/** The file that stands for a folder, by the first of these that it has. */
const MAIN_FILES = ["slot.yaml", "tool.yaml", "SKILL.md", "agent.yaml", "repository.yaml"];

const isRelease = ({ tree }: Workspace, file: string): boolean =>
  file.endsWith(".acl") && tree.text(file) !== undefined;

export function complete(workspace: Workspace, { file, offset, stack }: Cursor): Completions {
  if (isRelease(workspace, file)) return completeRelease(workspace.tree, file, offset);
  const reading = readingOf(workspace, file, stack);
  return reading ? completeYaml(workspace, reading, offset) : NO_COMPLETIONS;
}

export function hover(workspace: Workspace, { file, offset, stack }: Cursor, conceals: Conceals): Hover | undefined {
  if (isRelease(workspace, file)) return hoverRelease(workspace.tree, file, offset);
  const reading = readingOf(workspace, file, stack);
  return reading && hoverYaml(workspace, reading, offset, conceals);
}

/** Where the name, path or alias at the cursor is declared: in each layer that does. */
export function definitions(workspace: Workspace, { file, offset, stack }: Cursor): Span[] {
  if (isRelease(workspace, file)) return releaseDefinitions(workspace.tree, file, offset);
  const reading = readingOf(workspace, file, stack);
  const anchor = reading?.document.aliases.find(({ alias }) => touches(alias, file, offset))?.anchored;
  if (anchor) return [{ file, start: anchor.start, end: anchor.start }];
  const mention = mentionAt(workspace, { file, start: offset, end: offset }, stack);
  if (mention?.kind === "path") return startOf(workspace.tree, mention.name);
  if (mention) return mentionsLike(workspace, mention).flatMap(({ declares, at }) => (declares ? spanOf(at) : []));
  const spot = reading && spotAt(reading, offset);
  const slot = spot?.schema?.role === "slot" ? slotsFor(workspace, spot).get(stringOf(spot.node) ?? "") : undefined;
  return slot === undefined ? [] : startOf(workspace.tree, slot);
}

function startOf(tree: FileTree, path: string): Span[] {
  const inside = [...MAIN_FILES, ...tree.list(path).map(([name]) => name)].map((name) => childPath(path, name));
  const file = [path, ...inside].find((each) => tree.file(each));
  return file === undefined ? [] : [{ file, start: 0, end: 0 }];
}

/** Every mention of the name or path at the cursor, declarations included. */
export function references(workspace: Workspace, { file, offset, stack }: Cursor): Span[] {
  const mention = mentionAt(workspace, { file, start: offset, end: offset }, stack);
  return mention ? mentionsLike(workspace, mention).map(({ at }) => spanOf(at)) : [];
}

export function outline(workspace: Workspace, file: string): OutlineItem[] {
  if (isRelease(workspace, file)) return outlineRelease(workspace.tree, file);
  const root = readingOf(workspace, file)?.document.partial;
  return root ? outlineOf(root) : [];
}
