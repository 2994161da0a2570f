import { linesOf, textOf } from "../../engine/files/entry.ts";
import { applyOperation, type RangeEdit } from "../../engine/files/operation.ts";
import type { FileChange, Plan } from "../../engine/files/plan.ts";
import { FileTree } from "../../engine/files/tree.ts";
import { editsBetween } from "../../engine/text/difference.ts";
import { Workspace } from "../../engine/workspace/workspace.ts";
import { unpackTree } from "../../exchange/pack.ts";
import type { EngineApi, Handlers } from "./api.ts";
import { FIRST_QUERIES } from "./first-queries.ts";

let current = { workspace: new Workspace(FileTree.empty), revision: -1 };

/** One promise, so that the calls that wait for it go on in their order. */
let registry: Promise<typeof import("./registry.ts")> | undefined;
const loadRegistry = (): NonNullable<typeof registry> => (registry ??= import("./registry.ts"));

/** The page has typed the call by its name; here the name is only a key. */
function run<Result>(handlers: Handlers<Result>, name: string, workspace: Workspace, args: unknown) {
  return handlers[name]!(workspace, args as never);
}

function editorEdits({ path, before, after }: FileChange): [string, RangeEdit[]][] {
  if (before?.kind !== "file" || after?.kind !== "file") return [];
  const [old, next] = [textOf(before), textOf(after)];
  if (old === undefined || next === undefined) return [];
  return [[path, editsBetween(old, next).map((edit) => ({ ...linesOf(before).rangeOf(edit), text: edit.text }))]];
}

export const engine: EngineApi = {
  load(files, visit, revision) {
    current = { workspace: new Workspace(unpackTree(files), visit), revision };
  },
  apply(operation, revision) {
    current = { workspace: current.workspace.withTree(applyOperation(current.workspace.tree, operation)), revision };
  },
  setVisit(visit, revision) {
    current = { workspace: new Workspace(current.workspace.tree, visit), revision };
  },
  async query(name, args) {
    const { workspace, revision } = current;
    const queries = name in FIRST_QUERIES ? FIRST_QUERIES : (await loadRegistry()).QUERIES;
    return { revision, value: await run<unknown>(queries, name, workspace, args) };
  },
  queryAt: async (revision, name, args) => (revision === current.revision ? engine.query(name, args) : undefined),
  async prepare(name, args) {
    const { workspace, revision } = current;
    const plan = await run<Plan>((await loadRegistry()).PLANS, name, workspace, args);
    return { revision, value: { plan, edits: new Map(plan.changes.flatMap(editorEdits)) } };
  },
  async preload() {
    await loadRegistry();
  },
};
