import { isWithin, joinPath, nameOf, relativePath } from "../../files/path.ts";
import { reporterFor } from "../../files/report.ts";
import type { FileTree } from "../../files/tree.ts";
import { type Diagnostic, info, warning } from "../../text/diagnostic.ts";
import type { Span } from "../../text/span.ts";
import { counted } from "../../text/words.ts";
import { notedSecretPlaces, withNotedSecretPlaces } from "../../workspace/secret-notes.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { mentionsIn } from "./mentions.ts";
import { distinctMentions, readingsWithPaths } from "./references.ts";
import { type Rewrite, rewritten, unreadUseOf } from "./rewrite.ts";

const MAX_NAMED_PLACES = 3;

function placesInWords(tree: FileTree, places: readonly Span[]): string {
  const reporter = reporterFor(tree);
  const all = [...new Set(places.map((at) => `${at.file}:${reporter.place(at).line}`))];
  const more = all.length - MAX_NAMED_PLACES;
  return all.slice(0, MAX_NAMED_PLACES).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** Keeps a leading `./`. */
function spelt(path: string, earlier: string): string {
  return earlier.startsWith("./") && !path.startsWith("..") ? `./${path}` : path || ".";
}

/** The tree with every path as it must be written once `from` is at `to`. Nothing has moved yet. */
export function readyToMove(
  workspace: Workspace,
  from: string,
  to: string,
): { tree: FileTree; diagnostics: Diagnostic[] } {
  const moved = (path: string): string => (isWithin(from, path) ? to + path.slice(from.length) : path);
  const readings = readingsWithPaths(workspace);
  const rewrites: Rewrite[] = [];
  const stranded = readings.flatMap((reading) => unreadUseOf(reading, nameOf(from)) ?? []);
  for (const mention of readings.flatMap(mentionsIn)) {
    const { base, name, value, at } = mention;
    if (!base) continue;
    const folder = joinPath(moved(base.anchor), relativePath(base.anchor, base.folder));
    if (joinPath(folder, value.trim()) === moved(name)) continue;
    if (base.confined && !isWithin(folder, moved(name))) stranded.push(at);
    else rewrites.push({ ...mention, text: spelt(relativePath(folder, moved(name)), value) });
  }

  const diagnostics: Diagnostic[] = [];
  const updated = distinctMentions(rewrites).map(({ at }) => at);
  if (updated.length > 0)
    diagnostics.push(
      info(
        "file.references-updated",
        `Updated ${counted(updated.length, "path")}: ${placesInWords(workspace.tree, updated)}.`,
      ),
    );
  if (stranded.length > 0) {
    const message = `Not updated, since the path would leave its folder or its text is broken: ${placesInWords(workspace.tree, stranded)}.`;
    diagnostics.push(warning("file.references-broken", message));
  }
  const tree = rewritten(workspace.tree, rewrites);
  const places = notedSecretPlaces(tree).map((place) => ({ ...place, file: moved(place.file) }));
  return { tree: withNotedSecretPlaces(tree, places), diagnostics };
}

/** Says what names a file or folder, or something in it, from outside. */
export function referrersOf(workspace: Workspace, path: string): Diagnostic[] {
  const places = readingsWithPaths(workspace)
    .flatMap(mentionsIn)
    .filter(({ kind, name, at }) => kind === "path" && isWithin(path, name) && !isWithin(path, at.file))
    .map(({ at }) => at);
  if (places.length === 0) return [];
  return [
    warning("file.references-broken", `${path} is still referred to at ${placesInWords(workspace.tree, places)}.`),
  ];
}
