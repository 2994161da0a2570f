import { CONFIG_NAME } from "../config/config.ts";
import { childPath, isWithin, nameOf, parentOf } from "../files/path.ts";
import type { DocumentRef } from "./documents.ts";
import type { Survey } from "./survey.ts";

/** `included` is a settings, graph, prompt or script file of a deployment; `part` is any other file of a repository or a core. */
export type FileRole =
  | "layer"
  | "loose-layer"
  | "included"
  | "recipe"
  | "part"
  | "release"
  | "spec"
  | "config"
  | "text";

/** What a file is, and what it belongs to. */
export interface Subject {
  readonly path: string;
  readonly role: FileRole;
  /** Several only for a file that stacks share. */
  readonly documents: readonly DocumentRef[];
  readonly document: DocumentRef | undefined;
  /** The files that show the same thing as this one: the layers of its stack. */
  readonly files: readonly string[];
}

/** `stack` names the stack to prefer among those that share the file. */
export function subjectOf(survey: Survey, path: string, stack?: string): Subject {
  const [role, documents] = roleOf(survey, path);
  const document = documents.find(({ name }) => name === stack) ?? documents[0];
  return { path, role, documents, document, files: document?.type === "deployment" ? document.layers : [path] };
}

function roleOf(survey: Survey, path: string): [FileRole, readonly DocumentRef[]] {
  const { documents, found } = survey;
  if (path === "") return ["text", []];
  if (nameOf(path) === CONFIG_NAME) return ["config", []];
  const stacks = documents.filter((each) => each.type === "deployment" && each.layers.includes(path));
  if (stacks.length > 0) return ["layer", stacks];
  const own = documents.find((each) => each.path === path);
  if (own?.type === "release" || own?.type === "spec") return [own.type, [own]];
  const readers = documents.filter((each) => each.type === "deployment" && isFileOf(survey, each, path));
  if (readers.length > 0) return ["included", readers];
  if (found.looseLayers.includes(path)) return ["loose-layer", []];
  const holder = documents.findLast(
    (each) => (each.type === "repository" || each.type === "core") && isWithin(each.path, path),
  );
  if (!holder) return ["text", []];
  const isRecipe =
    holder.type === "repository" && parentOf(path) === childPath(holder.path, "packages") && path.endsWith(".yaml");
  return [isRecipe ? "recipe" : "part", [holder]];
}

/** Whether a file is the document, part of it, or read by it. A drydock.yaml belongs to no one document. */
export function isFileOf(survey: Survey, document: DocumentRef, path: string): boolean {
  if (nameOf(path) === CONFIG_NAME) return false;
  return document.type === "deployment"
    ? survey.deployment(document).files.includes(path)
    : isWithin(document.path, path);
}
