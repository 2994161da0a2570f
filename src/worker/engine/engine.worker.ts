import { expose } from "comlink";
import { linesOf, textOf } from "../../engine/files/entry.ts";
import { applyOperation, type RangeEdit } from "../../engine/files/operation.ts";
import type { FileChange, Plan } from "../../engine/files/plan.ts";
import { FileTree } from "../../engine/files/tree.ts";
import { editsBetween } from "../../engine/text/difference.ts";
import { Workspace } from "../../engine/workspace/workspace.ts";
import { unpackTree } from "../../exchange/pack.ts";
import { holdLifeline } from "../lifeline.ts";
import type { EngineApi, Handlers, Reply } from "./api.ts";
import { PLANS, QUERIES } from "./registry.ts";

let current = { workspace: new Workspace(FileTree.empty), revision: -1 };

/** The page has typed the call by its name; here the name is only a key. */
async function run<Result>(handlers: Handlers<Result>, name: string, args: unknown): Promise<Reply<Result>> {
  const { workspace, revision } = current;
  return { revision, value: await handlers[name]!(workspace, args as never) };
}

function editorEdits({ path, before, after }: FileChange): [string, RangeEdit[]][] {
  if (before?.kind !== "file" || after?.kind !== "file") return [];
  const [old, next] = [textOf(before), textOf(after)];
  if (old === undefined || next === undefined) return [];
  return [[path, editsBetween(old, next).map((edit) => ({ ...linesOf(before).rangeOf(edit), text: edit.text }))]];
}

const engine: EngineApi = {
  load(files, visit, revision) {
    current = { workspace: new Workspace(unpackTree(files), visit), revision };
  },
  apply(operation, revision) {
    current = { workspace: current.workspace.withTree(applyOperation(current.workspace.tree, operation)), revision };
  },
  setVisit(visit, revision) {
    current = { workspace: new Workspace(current.workspace.tree, visit), revision };
  },
  query: (name, args) => run<unknown>(QUERIES, name, args),
  queryAt: async (revision, name, args) => (revision === current.revision ? engine.query(name, args) : undefined),
  async prepare(name, args) {
    const { revision, value: plan } = await run<Plan>(PLANS, name, args);
    return { revision, value: { plan, edits: new Map(plan.changes.flatMap(editorEdits)) } };
  },
};

expose(engine);
holdLifeline().catch(() => {});
