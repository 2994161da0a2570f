import { nearestConfig } from "../../config/config.ts";
import { childPath, parentOf } from "../../files/path.ts";
import { PIPELINES_FILE } from "../../packages/kinds.ts";
import type { Span } from "../../text/span.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { filesOf, type Reading, readingOf, readingsOf } from "../reading.ts";
import { spotAt } from "../spot.ts";
import { readStack } from "../stack.ts";
import { isSame, type Mention, mentionsAt, mentionsIn } from "./mentions.ts";

/** The name that a span touches. Its quotes count as part of it. */
export function mentionAt(workspace: Workspace, { file, start, end }: Span, stack?: string): Mention | undefined {
  const reading = readingOf(workspace, file, stack);
  const spot = reading && spotAt(reading, start);
  return (spot ? mentionsAt(spot) : []).find((mention) => {
    const extent = mention.embedded ? mention.at : mention.scalar;
    return extent.start <= end && start <= extent.end;
  });
}

/** Every file that can hold a path. */
export function readingsWithPaths(workspace: Workspace): Reading[] {
  const { tree, documents, found } = workspace;
  const files = documents.flatMap((document) => {
    if (document.type === "deployment") return filesOf(readStack(tree, document.layers));
    if (document.type === "core") return childPath(document.path, PIPELINES_FILE);
    if (document.type !== "repository") return [];
    const inside = (folder: string): string[] =>
      tree.list(childPath(document.path, folder)).map(([name]) => childPath(document.path, `${folder}/${name}`));
    return [...inside("packages"), ...inside("core").map((core) => childPath(core, PIPELINES_FILE))];
  });
  const all = new Set([...found.configs.map(({ path }) => path), ...found.looseLayers, ...files]);
  return [...all].flatMap((file) => readingsOf(workspace, file));
}

/** The files that could mention the same thing. A layer that names it ties together all the stacks that share the layer. */
export function readingsAround(workspace: Workspace, mention: Mention): Reading[] {
  const { kind, reading } = mention;
  if (kind === "path") return readingsWithPaths(workspace);
  if (kind === "capability" || kind === "variable") {
    const config = nearestConfig(workspace.tree, parentOf(reading.file));
    const specs = workspace.documents.filter(({ type }) => type === "spec").map(({ path }) => path);
    return [...(config ? [config.path] : []), ...specs].flatMap((file) => readingsOf(workspace, file));
  }
  const files = new Set([reading.file]);
  for (const file of files) {
    for (const each of readingsOf(workspace, file)) {
      if (!each.stack || !mentionsIn(each).some((other) => isSame(other, mention))) continue;
      for (const next of filesOf(each.stack)) files.add(next);
    }
  }
  return [...files].flatMap((file) => readingsOf(workspace, file));
}

/** Each place once, however many stacks and aliases lead to it. */
export function distinctMentions(mentions: readonly Mention[]): Mention[] {
  return [...new Map(mentions.map((each) => [`${each.at.start} ${each.part[0]} ${each.at.file}`, each])).values()];
}

export function mentionsLike(workspace: Workspace, mention: Mention): Mention[] {
  const all = readingsAround(workspace, mention).flatMap(mentionsIn);
  return distinctMentions(all.filter((each) => isSame(each, mention)));
}
