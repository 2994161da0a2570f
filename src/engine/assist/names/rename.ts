import { END } from "../../deploy/graph/schema.ts";
import { type Plan, planBetween, refusal } from "../../files/plan.ts";
import { ID_FORM, VARIABLE_FORM } from "../../spec/schema.ts";
import { error } from "../../text/diagnostic.ts";
import type { Span } from "../../text/span.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { readYaml } from "../../yaml/read.ts";
import { isSame, type Mention, mentionsIn, type NameKind } from "./mentions.ts";
import { mentionAt, readingsAround } from "./references.ts";
import { rewritten, unreadUseOf } from "./rewrite.ts";

interface Form {
  readonly pattern: RegExp;
  readonly expected: string;
}

const ANY_NAME: Form = {
  pattern: /^(?!\s)(?!.*\$\{)\P{Cc}+(?<!\s)$/u,
  expected: "one line of text, with no ${ in it and no space at either end",
};
const STORE_ID: Form = { pattern: /^[\p{L}\d_-]+$/u, expected: "letters, digits, _ and -, since ${secret:…} holds it" };
const FORMS: Partial<Record<NameKind, Form>> = {
  resource: { pattern: /^[^/]+$/, expected: "free of /, which sets off a resource's item" },
  node: { pattern: new RegExp(`^(?!${END}$)`), expected: `other than ${END}, which ends a run` },
  store: STORE_ID,
  option: { pattern: /^[\w-]+$/, expected: "ASCII letters, digits, _ and -" },
  capability: ID_FORM,
  variable: VARIABLE_FORM,
};
const LISTED_AGENT: Form = { pattern: /^(?!default$)/, expected: "other than default, which stands for all agents" };

/** The name to rename at a place, or why there is none. */
export function renameTarget(workspace: Workspace, at: Span): Mention | string {
  const mention = mentionAt(workspace, at);
  if (!mention) return "Put the cursor on the name of a resource, agent, node, store, option, capability or variable.";
  return mention.kind === "path" ? "Rename or move it under Files. Its references follow." : mention;
}

/** Renames what is named at a place, in every layer and file. */
export function planRename(workspace: Workspace, at: Span, name: string): Plan {
  const target = renameTarget(workspace, at);
  if (typeof target === "string") return refusal(error("rename.no-name", target, at));
  if (target.name === name) return refusal();
  const readings = readingsAround(workspace, target);
  const all = readings.flatMap(mentionsIn);
  const mentions = all.filter((each) => isSame(each, target));

  const isStoreId =
    target.kind === "store" || (target.kind === "resource" && mentions.some(({ embedded }) => embedded));
  const isListedAgent = target.kind === "agent" && mentions.some(({ declares }) => !declares);
  const forms = [ANY_NAME, FORMS[target.kind], isStoreId && STORE_ID, isListedAgent && LISTED_AGENT];
  const broken = forms.find((form) => form && !form.pattern.test(name));
  if (broken) return refusal(error("rename.bad-name", `The name must be ${broken.expected}.`, at));

  const rival = all.find(
    (each) =>
      (each.declares && isSame(each, { ...target, name })) ||
      (isStoreId && each.name === name && (each.kind === "store" || each.embedded)),
  );
  if (rival)
    return refusal(error("rename.taken", `"${name}" is taken in ${rival.at.file}. Choose another name.`, rival.at));

  const unread = readings.map((reading) => unreadUseOf(reading, target.name)).find(Boolean);
  if (unread) {
    const message = `A part of ${unread.file} that cannot be read may use this name. Mend its text first.`;
    return refusal(error("edit.broken-file", message, unread));
  }

  const tree = rewritten(
    workspace.tree,
    mentions.map((each) => ({ ...each, text: name })),
  );
  const spoilt = readings.find(
    ({ file, document: { root, dialect, json } }) => root && !readYaml(file, tree.file(file)!, dialect, json).root,
  );
  if (spoilt) return refusal(error("edit.would-break", `That name would make ${spoilt.file} unreadable.`, at));
  return planBetween(workspace.tree, tree);
}
