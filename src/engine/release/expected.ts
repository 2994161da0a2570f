import { textFile } from "../files/entry.ts";
import { type AdmittedRelease, analyseRelease } from "./analyse.ts";
import { compareManifests, type ManifestDifference } from "./difference.ts";

/** A pasted identity stands alone. A pinned one has the canonical text behind it, and a digest of the file's bytes. */
export interface ExpectedIdentity {
  readonly identity: string;
  readonly canonical?: string;
  readonly source?: string;
}

export interface Comparison {
  readonly matches: boolean;
  /** Why. Absent for a pasted identity, and while the file is as it was when pinned. */
  readonly difference?: ManifestDifference;
}

/** `source` is the digest of the file's bytes now. */
export function compareWithExpected(release: AdmittedRelease, source: string, expected: ExpectedIdentity): Comparison {
  const edited = expected.canonical !== undefined && expected.source !== source;
  const pinned = edited ? analyseRelease("", textFile(expected.canonical)).admitted : undefined;
  return {
    matches: release.identity === expected.identity,
    difference: pinned && compareManifests(pinned.manifest, release.manifest),
  };
}
