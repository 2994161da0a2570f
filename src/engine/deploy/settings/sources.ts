import type { FileEntry } from "../../files/entry.ts";
import { joinPath } from "../../files/path.ts";
import type { FileTree } from "../../files/tree.ts";
import { error } from "../../text/diagnostic.ts";
import type { Span } from "../../text/span.ts";
import { GO_YAML } from "../../yaml/dialects/go-yaml.ts";
import { contentSpan, isNull, type Pair, pairsOf, stringOf, type YamlNode } from "../../yaml/node.ts";
import { readYaml } from "../../yaml/read.ts";
import type { Component } from "../document/document.ts";
import type { Report } from "../faults.ts";
import { emptyMapAt } from "../nodes.ts";
import { READ_FAILURES, readConfined } from "./confined.ts";
import { isOpaque, shownText } from "./expanded.ts";

/** A file that a source reference names, whether or not it exists. */
export interface SourceUse {
  readonly path: string;
  /** Settings and graphs are decoded; prompts and scripts are text. */
  readonly content: "settings" | "graph" | "text";
  readonly by: Component;
  readonly at: Span;
}

export interface SourceOptions {
  readonly tree: FileTree;
  /** The tree folder that `{file: …}` reads. */
  readonly folder: string;
  /** The tree folder that `{embed: …}` reads. */
  readonly embedFolder?: string;
  readonly report: Report;
  readonly onSource?: (use: SourceUse) => void;
}

/** The pair of `{file: …}` or `{embed: …}`, if it stands alone in its map. */
export function sourceReference(node: YamlNode | undefined): Pair | undefined {
  const pairs = pairsOf(node);
  return pairs.length === 1 && (pairs[0]!.name === "file" || pairs[0]!.name === "embed") ? pairs[0] : undefined;
}

/** Follows source references. Each method reports its fault and then gives nothing. */
export class Sources {
  readonly #options: SourceOptions;

  constructor(options: SourceOptions) {
    this.#options = options;
  }

  read(
    { name: loader, value }: Pair,
    by: Component,
    content: SourceUse["content"] = "text",
  ): { path: string; file: FileEntry } | undefined {
    if (isOpaque(value)) return undefined;
    const { tree, embedFolder, report, onSource } = this.#options;
    const refuse = (code: string, message: string): undefined => {
      report(error(code, message, contentSpan(value)));
    };
    const [written, shown] = [stringOf(value), shownText(value)];
    if (!written) return refuse("deploy.bad-source", `"${loader}" must be a path: text that is not empty.`);

    const folder = loader === "file" ? this.#options.folder : embedFolder;
    if (folder === undefined) {
      return refuse("deploy.bad-source", `There is no folder to embed "${shown}" from. Set embed in drydock.yaml.`);
    }
    if (loader === "embed" && written.split("/").some((segment) => ["", ".", ".."].includes(segment))) {
      return refuse("deploy.bad-source", `The embed name "${shown}" cannot have an empty, "." or ".." segment.`);
    }
    const file = readConfined(tree, folder, written);
    const path = joinPath(folder, written);
    if (typeof file !== "string" || file === "missing") onSource?.({ path, content, by, at: contentSpan(value) });
    if (typeof file !== "string") return { path, file };
    return refuse(
      file === "missing" ? "deploy.missing-file" : "deploy.bad-source",
      `The file "${shown}" ${READ_FAILURES[file]}.`,
    );
  }

  /** An empty file reads as a map without fields. */
  decode(reference: Pair, by: Component, content: "settings" | "graph"): YamlNode | undefined {
    const source = this.read(reference, by, content);
    if (!source) return undefined;
    const { root, diagnostics } = readYaml(source.path, source.file, GO_YAML);
    for (const diagnostic of diagnostics) this.#options.report(diagnostic);
    return root && isNull(root) ? emptyMapAt(root) : root;
  }
}
