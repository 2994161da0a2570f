import { oncePerQuestion } from "../../collections/memo.ts";
import type { Entry, FolderEntry } from "../../files/entry.ts";
import { childPath, foldersUpFrom, joinPath, parentOf, segmentsOf } from "../../files/path.ts";
import type { FileTree } from "../../files/tree.ts";
import type { Schema } from "../../schema/schema.ts";
import { type Diagnostic, error } from "../../text/diagnostic.ts";
import { suggesting } from "../../text/suggest.ts";
import { contentSpan, fieldOf } from "../../yaml/node.ts";
import { checkShape, readMapping } from "../document.ts";
import { CONFIG_FILE, isBytecode, isManifestKind, isPhase, type Kind, KINDS, YAML_SUFFIX } from "../kinds.ts";
import { SLOT_SCHEMA, TOOL_SCHEMA } from "../schemas/components.ts";
import type { Component } from "./recipe.ts";

export function sourcePath(repository: string, { kind, source }: Component): string {
  return joinPath(repository, kind, source);
}

/** What Demiurge checks of sources when it loads a repository. An answer holds until its kind's folder changes. */
export function sourceChecker(tree: FileTree, repository: string): (component: Component) => readonly Diagnostic[] {
  const byKind = new Map(
    KINDS.map((kind) => {
      const folder = childPath(repository, kind);
      return [
        kind,
        oncePerQuestion(tree.entry(folder), `checked ${folder}`, () => new WeakMap<Component, readonly Diagnostic[]>()),
      ];
    }),
  );
  return (component) => {
    const known = byKind.get(component.kind)!;
    if (!known.has(component)) known.set(component, checkSource(tree, repository, component));
    return known.get(component)!;
  };
}

function checkSource(tree: FileTree, repository: string, component: Component): readonly Diagnostic[] {
  const { kind, source, node } = component;
  const fault = (code: string, problem: string): Diagnostic =>
    error(code, `The source ${kind}/${source} ${problem}`, contentSpan(fieldOf(node, "source")!));
  const segments = segmentsOf(source);
  if (source.startsWith("/") || segments.includes("..") || segments.length === 0)
    return [fault("package.bad-source", `must be a path below ${kind}/, with no "..".`)];

  const path = sourcePath(repository, component);
  const entry = tree.entry(path);
  const linkFault = (link: string): Diagnostic[] => [
    fault("package.source-symlink", `involves the symlink ${link}. Put the real files there.`),
  ];
  if (!entry || entry.kind === "link") {
    const link = foldersUpFrom(joinPath(kind, source)).find(
      (each) => tree.entry(joinPath(repository, each))?.kind === "link",
    );
    if (link) return linkFault(link);
    const siblings = segments.length === 1 ? tree.list(parentOf(path)).map(([name]) => name) : [];
    return [suggesting(fault("package.missing-source", "does not exist."), source, siblings)];
  }
  if (isManifestKind(kind))
    return entry.kind === "file" && YAML_SUFFIX.test(path)
      ? []
      : [fault("package.bad-source", "must be a .yaml or .yml file.")];
  if (entry.kind !== "folder") return [fault("package.bad-source", "must be a folder.")];

  const { link, diagnostics } = oncePerQuestion(entry, `source ${kind} ${path}`, () => inspectFolder(tree, path, kind));
  if (link !== undefined) return linkFault(link.slice(path.length + 1));
  const needed = [manifestOf(kind)?.name, component.overlays.length > 0 && kind !== "core" ? CONFIG_FILE : undefined];
  const missing = needed.filter((name) => name !== undefined && entry.children.get(name)?.kind !== "file");
  return [...missing.map((name) => fault("package.missing-file", `needs a ${name}. Create it.`)), ...diagnostics];
}

function manifestOf(kind: Kind): { name: string; schema: Schema } | undefined {
  if (isPhase(kind)) return { name: "slot.yaml", schema: SLOT_SCHEMA };
  return kind === "tool" ? { name: "tool.yaml", schema: TOOL_SCHEMA } : undefined;
}

function inspectFolder(tree: FileTree, folder: string, kind: Kind): { link?: string; diagnostics: Diagnostic[] } {
  const check = (name: string, schema?: Schema): readonly Diagnostic[] => {
    const path = childPath(folder, name);
    if (!tree.file(path)) return [];
    const { root, diagnostics } = readMapping(tree, path);
    // Only unknown keys keep a repository from loading. A doubtful value is advice.
    const faults = (root && schema ? checkShape(root, schema) : []).map((each): Diagnostic =>
      each.code === "package.unknown-field" ? each : { ...each, severity: "info" },
    );
    return [...diagnostics, ...faults];
  };
  const manifest = manifestOf(kind);
  return {
    link: tree.walk(folder).find(([, entry]) => entry.kind === "link")?.[0],
    diagnostics: [
      ...(manifest ? check(manifest.name, manifest.schema) : []),
      ...(kind === "core" ? [] : check(CONFIG_FILE)),
    ],
  };
}

export function withoutBytecode(entry: Entry): Entry {
  if (entry.kind !== "folder") return entry;
  return oncePerQuestion(entry, "without bytecode", (): FolderEntry => {
    const kept = [...entry.children].filter(([name]) => !isBytecode(name));
    return { kind: "folder", children: new Map(kept.map(([name, child]) => [name, withoutBytecode(child)])) };
  });
}
