import {
  Bot,
  Boxes,
  File,
  FileBraces,
  FileCode,
  FileText,
  Fingerprint,
  Layers,
  Library,
  type LucideIcon,
  Package,
  Settings2,
  Workflow,
} from "lucide-react";
import type { ReactNode } from "react";
import type { DocumentType } from "../../engine/workspace/recognise.ts";
import type { FileRole } from "../../engine/workspace/subject.ts";
import { useEngine } from "../session/engine.ts";
import { YAML_OR_JSON } from "./file-names.ts";

export interface Look {
  readonly icon: LucideIcon;
  readonly colour: string;
}

export const DOCUMENT_LOOKS: Record<DocumentType, Look & { readonly noun: string }> = {
  deployment: { icon: Workflow, colour: "var(--accent)", noun: "Deployment" },
  repository: { icon: Library, colour: "var(--orange)", noun: "Package repository" },
  core: { icon: Boxes, colour: "var(--teal)", noun: "Agent core" },
  release: { icon: Fingerprint, colour: "var(--violet)", noun: "Release" },
  spec: { icon: Bot, colour: "var(--pink)", noun: "Agent spec" },
};

const ROLE_LOOKS: Partial<Record<FileRole | DocumentType, Look>> = {
  ...DOCUMENT_LOOKS,
  layer: { icon: Layers, colour: "var(--accent)" },
  "loose-layer": { icon: Layers, colour: "var(--muted)" },
  recipe: { icon: Package, colour: "var(--orange)" },
  config: { icon: Settings2, colour: "var(--muted)" },
};

const BY_ENDING: readonly [RegExp, LucideIcon][] = [
  [YAML_OR_JSON, FileBraces],
  [/\.(py|js|lua|sh)$/, FileCode],
  [/\.(md|txt)$/, FileText],
];

/** A document's icon for what is one, and otherwise `plain`, or an icon for the file's ending. */
export function FileIcon({ path, plain }: { path: string; plain?: LucideIcon }): ReactNode {
  // The keys start with a slash, so that no path collides with a property of objects.
  const roles = useEngine("fileRoles", undefined);
  const repository = /^(?:(.*)\/)?packages\/[^/]+\.yaml$/.exec(path);
  const role = repository && roles?.[`/${repository[1] ?? ""}`] === "repository" ? "recipe" : roles?.[`/${path}`];
  const fallback = {
    icon: plain ?? BY_ENDING.find(([ending]) => ending.test(path))?.[1] ?? File,
    colour: "var(--muted)",
  };
  const { icon: Icon, colour } = (role && ROLE_LOOKS[role]) ?? fallback;
  return <Icon style={{ color: colour }} />;
}
