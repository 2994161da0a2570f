import { type Plan, planBetween, refusal } from "../files/plan.ts";
import type { FileTree } from "../files/tree.ts";
import { error, info, isError } from "../text/diagnostic.ts";
import type { YamlChange } from "./change.ts";
import { editYaml } from "./edit.ts";
import { readYaml, type YamlDocument } from "./read.ts";

/** `editYaml` as a plan. It refuses a broken file, and a change that would break one. */
export function planEdit(tree: FileTree, document: YamlDocument, changes: readonly YamlChange[]): Plan {
  const { file, dialect, json } = document;
  if (!document.root) {
    const at = document.diagnostics.find(isError)?.at;
    return refusal(
      error("edit.broken-file", `${file} cannot be read, so nothing was changed. Mend its text first.`, at),
    );
  }
  const { text, unshared } = editYaml(document, changes);
  const after = tree.withText(file, text);
  const fault = readYaml(file, after.file(file)!, dialect, json).diagnostics.find(isError);
  if (fault) return refusal(error("edit.would-break", `Nothing was changed in ${file}. ${fault.message}`, { file }));
  const aliases = unshared.map((name) => `*${name}`).join(", ");
  const notice = `The value was shared through ${aliases}. The other places now have their own copy of the old value.`;
  return planBetween(tree, after, aliases ? [info("edit.unshared", notice, { file })] : []);
}
