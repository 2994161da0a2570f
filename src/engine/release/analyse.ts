import { type FileEntry, textOf } from "../files/entry.ts";
import { type Diagnostic, error, warning } from "../text/diagnostic.ts";
import { type Budgets, overBudget, RELEASE_BUDGETS } from "./acl/budgets.ts";
import { canonicalText, digestOf } from "./acl/canonical.ts";
import { parseAcl } from "./acl/parse.ts";
import { type AclBlock, headerOf } from "./acl/tree.ts";
import { BLOCK_ORDER, releaseError, SET_NAMES } from "./contract.ts";
import { fieldFaults } from "./fields.ts";
import { type Manifest, manifestOf } from "./manifest.ts";
import { type Compatibility, compatibilityFaults, compatibilityOf, type Runtime } from "./runtime.ts";
import { shapeFaults } from "./shape.ts";

const MAX_ERRORS = 20;

export interface AdmittedRelease {
  readonly manifest: Manifest;
  readonly canonical: string;
  readonly identity: string;
}

export interface ReleaseAnalysis {
  /** The first error is the one at which the reference stops. */
  readonly diagnostics: readonly Diagnostic[];
  /** Of `RELEASE_BUDGETS`, as far as the file was read. */
  readonly used: Budgets;
  /** There also if the runtime is not compatible. */
  readonly admitted?: AdmittedRelease;
  readonly compatibility?: Compatibility;
}

/** Admits a manifest as a runtime would, stage by stage. A stage that fails is the last. */
export function analyseRelease(path: string, file: FileEntry, runtime?: Runtime): ReleaseAnalysis {
  const documentBytes = file.bytes.length;
  const tooLarge = documentBytes > RELEASE_BUDGETS.documentBytes;
  const text = tooLarge ? undefined : textOf(file);
  if (text === undefined) {
    const fault = tooLarge
      ? parseError(overBudget("documentBytes", RELEASE_BUDGETS, { file: path }))
      : releaseError("parse", "This file is not valid UTF-8. Save it as UTF-8.", { file: path });
    return { diagnostics: [fault], used: { documentBytes, tokenBytes: 0, nestingDepth: 0, collectionItems: 0 } };
  }

  const { root, fault, warnings, used } = parseAcl(path, text);
  const verdict = (errors: readonly Diagnostic[], more: readonly Diagnostic[] = []): ReleaseAnalysis => ({
    diagnostics: [...errors.slice(0, MAX_ERRORS), ...warnings, ...more],
    used: { ...used, documentBytes },
  });
  if (fault) return verdict([parseError(fault)]);
  const misshapen = [...shapeFaults(path, root)];
  if (misshapen.length > 0) return verdict(misshapen);
  const release = root.blocks[0]!;
  const manifest = manifestOf(release);
  const invalid = [...fieldFaults(manifest)];
  if (invalid.length > 0) return verdict(invalid);

  const canonical = canonicalText(root, SET_NAMES);
  const compatibility = runtime && compatibilityOf(manifest, runtime);
  return {
    ...verdict(compatibility ? compatibilityFaults(compatibility) : [], unusualOrder(release)),
    admitted: { manifest, canonical, identity: digestOf(canonical) },
    compatibility,
  };
}

/** For a pinned identity: an error if the release has another. */
export function checkIdentity({ identity, manifest }: AdmittedRelease, expected: string): Diagnostic[] {
  const message = `The identity is ${identity}, but ${expected} was expected.`;
  return identity === expected ? [] : [error("release.identity_mismatch", message, manifest.at)];
}

function parseError({ code, message, at }: Diagnostic): Diagnostic {
  return releaseError("parse", `${code}: ${message}`, at);
}

function unusualOrder({ blocks }: AclBlock): Diagnostic[] {
  const ranks = blocks.map(({ name }) => BLOCK_ORDER.indexOf(name.text));
  const early = blocks.find((_, index) => ranks[index]! < (ranks[index - 1] ?? 0));
  const message = `The blocks are not in the usual order (${BLOCK_ORDER.join(", ")}). That is allowed, but regrouping them would change the identity.`;
  return early ? [warning("release.block_order", message, headerOf(early))] : [];
}
