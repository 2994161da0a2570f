import { linesOf, textOf } from "../../engine/files/entry.ts";
import type { RangeEdit } from "../../engine/files/operation.ts";
import type { FileChange, Plan } from "../../engine/files/plan.ts";
import { editsBetween } from "../../engine/text/difference.ts";
import type { Prepared } from "./api.ts";

export function prepared(plan: Plan): Prepared {
  return { plan, edits: new Map(plan.changes.flatMap(editorEdits)) };
}

function editorEdits({ path, before, after }: FileChange): [string, RangeEdit[]][] {
  if (before?.kind !== "file" || after?.kind !== "file") return [];
  const [old, next] = [textOf(before), textOf(after)];
  if (old === undefined || next === undefined) return [];
  return [[path, editsBetween(old, next).map((edit) => ({ ...linesOf(before).rangeOf(edit), text: edit.text }))]];
}
