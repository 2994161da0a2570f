import { type DocumentRef, mainFileOf } from "../../../engine/workspace/documents.ts";
import type { DocumentType } from "../../../engine/workspace/recognise.ts";
import { type FileRole, type Subject, subjectOf } from "../../../engine/workspace/subject.ts";
import type { Survey } from "../../../engine/workspace/survey.ts";
import type { Handlers } from "../api.ts";

export const documentQueries = {
  documents: ({ documents }: Survey): readonly DocumentRef[] => documents,

  subject: (survey: Survey, { path, stack }: { path: string; stack?: string }): Subject =>
    subjectOf(survey, path, stack),

  /** Analyses the file's deployment, if it has one, before the views ask about it. */
  anticipate(survey: Survey, { path, stack }: { path: string; stack?: string }): void {
    const { document } = subjectOf(survey, path, stack);
    if (document?.type === "deployment") survey.deployment(document);
  },

  /** What the paths that have an icon of their own are, each under `/` and its path. */
  fileRoles({ documents, found }: Survey): Record<string, FileRole | DocumentType> {
    const layers = documents.flatMap((each) => (each.type === "deployment" ? each.layers : []));
    return Object.fromEntries([
      ...layers.map((path) => [`/${path}`, "layer"]),
      ...found.looseLayers.map((path) => [`/${path}`, "loose-layer"]),
      ...found.configs.map(({ path }) => [`/${path}`, "config"]),
      ...documents.map(({ type, path }) => [`/${path}`, type]),
    ]);
  },

  /** A workspace of one document opens on it, one of none on its first file, and any other on the overview. */
  firstDocumentFile({ tree, documents }: Survey): string | undefined {
    if (documents.length === 0)
      return tree.walk("", (name) => name.startsWith(".")).find(([, { kind }]) => kind === "file")?.[0];
    return new Set(documents.map(({ path }) => path)).size === 1 ? mainFileOf(documents[0]!) : undefined;
  },
} satisfies Handlers;
