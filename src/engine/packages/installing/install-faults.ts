import { isWithin } from "../../files/path.ts";
import type { FileTree } from "../../files/tree.ts";
import { type Diagnostic, isError, isSpan } from "../../text/diagnostic.ts";
import { spanOf } from "../../text/span.ts";
import { nodeAt } from "../../yaml/node.ts";
import { compareFaults } from "../cores/load-checks.ts";
import { readMapping } from "../document.ts";
import { REDACTED_ANSWER } from "../recipes/options.ts";
import type { Planned } from "./preview.ts";
import type { SecretPlace } from "./secret-places.ts";

/** The load faults of a core and of its new child cores, once the `written` components are in place. */
export function faultsAfterInstall(
  tree: FileTree,
  placed: FileTree,
  core: string,
  written: readonly Planned[],
  secrets: readonly SecretPlace[],
): Diagnostic[] {
  return [core, ...written.filter(({ kind }) => kind === "core").map(({ to }) => to)]
    .flatMap((each) => compareFaults(tree, placed, each))
    .map((fault) => (isError(fault) ? blame(withoutSecrets(fault, placed, secrets), tree, placed, written) : fault));
}

/** A load fault quotes the slot or the channel that it is about, which an answer may have supplied. */
function withoutSecrets(fault: Diagnostic, placed: FileTree, places: readonly SecretPlace[]): Diagnostic {
  const { at } = fault;
  const isSecret = ({ file, path }: SecretPlace): boolean =>
    isSpan(at) && at.file === file && nodeAt(readMapping(placed, file).root, path)?.start === at.start;
  return places.some(isSecret) ? { ...fault, message: fault.message.replace(/"[^]*"/, REDACTED_ANSWER) } : fault;
}

/** Moves a fault from a file that is only planned to where the user can mend it: the source, or else the recipe. */
function blame(fault: Diagnostic, tree: FileTree, placed: FileTree, planned: readonly Planned[]): Diagnostic {
  const { at } = fault;
  if (!at || (tree.file(at.file) && tree.file(at.file) === placed.file(at.file))) return fault;
  const culprit = planned.find(({ to }) => isWithin(to, at.file));
  if (!culprit) return { ...fault, at: { file: at.file } };
  const file = culprit.from + at.file.slice(culprit.to.length);
  if (tree.file(file) === placed.file(at.file)) return { ...fault, at: { ...at, file } };
  return { ...fault, at: spanOf(culprit.component.node), suggestion: undefined };
}
