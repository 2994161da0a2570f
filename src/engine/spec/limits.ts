import { type Diagnostic, error } from "../text/diagnostic.ts";
import { utf8Length } from "../text/utf8.ts";
import type { YamlNode } from "../yaml/node.ts";

/** The limit itself is allowed. */
export const SPEC_LIMITS = { documentBytes: 1_048_576, stringBytes: 262_144, nesting: 32, items: 4096 } as const;

export function documentTooLarge(file: string, how = ""): Diagnostic {
  return error("DocumentTooLarge", `This spec is larger than the limit of 1 MiB${how}.`, { file });
}

/** The walk ends with the size limit, so aliases cannot make it long. */
export function limitFaults(root: YamlNode, json: boolean): Diagnostic[] {
  const faults = new Map<string, Diagnostic>();
  const fail = (code: string, message: string, at: YamlNode): void => {
    if (!faults.has(code)) faults.set(code, error(code, message, at));
  };
  let compactBytes = 0;
  const visit = (node: YamlNode, depth: number): void => {
    if (!json && compactBytes > SPEC_LIMITS.documentBytes) return;
    if (node.kind === "scalar") {
      compactBytes += utf8Length(JSON.stringify(node.value));
      if (typeof node.value === "string" && utf8Length(node.value) > SPEC_LIMITS.stringBytes)
        fail("ValueTooLarge", "This text is longer than the limit of 256 KiB.", node);
      return;
    }
    const children = node.kind === "list" ? node.items : node.pairs.flatMap(({ key, value }) => [key, value]);
    // Two brackets, and a comma or a colon between each two children.
    compactBytes += Math.max(children.length + 1, 2);
    if (depth > SPEC_LIMITS.nesting) {
      const message = `Lists and maps are nested more than ${SPEC_LIMITS.nesting} deep.`;
      fail(json ? "NestingTooDeep" : "InvalidAgentSpec", message, node);
    }
    if ((node.kind === "list" ? node.items : node.pairs).length > SPEC_LIMITS.items)
      fail("CollectionTooLarge", `A ${node.kind} can hold at most ${SPEC_LIMITS.items} items.`, node);
    for (const child of children) visit(child, depth + 1);
  };
  visit(root, 1);
  const swollen = !json && compactBytes > SPEC_LIMITS.documentBytes;
  return [...(swollen ? [documentTooLarge(root.file, " once it is written out as JSON")] : []), ...faults.values()];
}
