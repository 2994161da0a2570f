import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { oncePerQuestion } from "../../collections/memo.ts";
import type { Entry } from "../../files/entry.ts";
import { sortedChildren } from "../../files/tree.ts";
import { byCodePoint } from "../../text/order.ts";
import { encodeUtf8 } from "../../text/utf8.ts";
import { textForm } from "../../yaml/dialects/pyyaml.ts";
import { type ScalarValue, Timestamp, type YamlNode } from "../../yaml/node.ts";
import { isBytecode } from "../kinds.ts";

/** Demiurge's `config_hash`: the digest of the value as Python writes it in JSON, with sorted keys. */
export function configHash(config: YamlNode): string {
  return bytesToHex(sha256(encodeUtf8(pythonJson(config))));
}

function pythonJson(node: YamlNode): string {
  if (node.kind === "scalar") return isText(node.value) ? JSON.stringify(bare(node.value)) : bare(node.value);
  if (node.kind === "list") return `[${node.items.map(pythonJson).join(",")}]`;
  const numeric = node.pairs.every(({ key }) => typeof key.value === "number" || typeof key.value === "bigint");
  const pairs = node.pairs.toSorted(({ key: { value: a } }, { key: { value: b } }) =>
    numeric ? ((a as number) < (b as number) ? -1 : 1) : byCodePoint(bare(a), bare(b)),
  );
  return `{${pairs.map(({ key, value }) => `${JSON.stringify(bare(key.value))}:${pythonJson(value)}`).join(",")}}`;
}

function isText(value: ScalarValue): boolean {
  return typeof value === "string" || value instanceof Timestamp;
}

function bare(value: ScalarValue): string {
  return typeof value === "number" && Number.isFinite(value) ? textForm(value) : String(value);
}

/** A file or folder, and its path from the agents folder. */
export type HashRoot = readonly [label: string, entry: Entry | undefined];

/** Demiurge's `installed_hash`. A slot's hash also covers its core's pipelines. */
export function installedHash(target: HashRoot, pipelines?: HashRoot): string {
  const digest = (roots: readonly HashRoot[]): string => {
    const hash = sha256.create();
    const add = (label: string, entry: Entry | undefined): void => {
      const word = entry ? { file: "file", folder: "dir", link: "symlink" }[entry.kind] : "missing";
      hash.update(encodeUtf8(`${word}\0${label}\0${entry?.kind === "link" ? `${entry.target}\0` : ""}`));
      if (entry?.kind === "file") hash.update(entry.bytes).update(Uint8Array.of(0));
      if (entry?.kind !== "folder") return;
      for (const [name, child] of sortedChildren(entry)) if (!isBytecode(name)) add(`${label}/${name}`, child);
    };
    for (const [label, entry] of roots.toSorted(([a], [b]) => byCodePoint(a, b))) add(label, entry);
    return bytesToHex(hash.digest());
  };
  const alone = ([label, entry]: HashRoot): string =>
    oncePerQuestion(entry, `hash ${label}`, () => digest([[label, entry]]));
  if (!pipelines) return alone(target);
  return oncePerQuestion(target[1], `hash with ${alone(pipelines)} ${target[0]}`, () => digest([target, pipelines]));
}
