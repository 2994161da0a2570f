import { applyOperation } from "../../engine/files/operation.ts";
import type { Plan } from "../../engine/files/plan.ts";
import { FileTree } from "../../engine/files/tree.ts";
import { Survey } from "../../engine/workspace/survey.ts";
import type { Workspace } from "../../engine/workspace/workspace.ts";
import { unpackTree } from "../../exchange/pack.ts";
import type { EngineApi, Handlers } from "./api.ts";
import { FIRST_QUERIES } from "./first-queries.ts";

type Registry = typeof import("./registry.ts");

interface State {
  survey: Survey;
  readonly revision: number;
}

let current: State = { survey: new Survey(FileTree.empty), revision: -1 };

/** One promise, so that the calls that wait for it go on in their order. */
let registry: Promise<Registry> | undefined;
const loadRegistry = (): Promise<Registry> => (registry ??= import("./registry.ts"));

/** The state keeps it, and so do those that follow from it. */
function workspaceOf(state: State, { Workspace }: Registry): Workspace {
  return (state.survey = Workspace.of(state.survey));
}

/** The page has typed the call by its name; here the name is only a key. */
function run<Result, Of>(handlers: Handlers<Result, Of>, name: string, subject: Of, args: unknown) {
  return handlers[name]!(subject, args as never);
}

async function answer(state: State, name: string, args: unknown): Promise<unknown> {
  if (name in FIRST_QUERIES) return run<unknown, Survey>(FIRST_QUERIES, name, state.survey, args);
  const loaded = await loadRegistry();
  return run<unknown, Workspace>(loaded.QUERIES, name, workspaceOf(state, loaded), args);
}

export const engine: EngineApi = {
  load(files, visit, revision) {
    current = { survey: new Survey(unpackTree(files), visit), revision };
  },
  apply(operation, revision) {
    current = { survey: current.survey.withTree(applyOperation(current.survey.tree, operation)), revision };
  },
  setVisit(visit, revision) {
    current = { survey: new Survey(current.survey.tree, visit), revision };
  },
  query: async (name, args) => ({ revision: current.revision, value: await answer(current, name, args) }),
  queryAt: async (revision, name, args) => (revision === current.revision ? engine.query(name, args) : undefined),
  async prepare(name, args) {
    const [state, loaded] = [current, await loadRegistry()];
    const plan = await run<Plan, Workspace>(loaded.PLANS, name, workspaceOf(state, loaded), args);
    return { revision: state.revision, value: loaded.prepared(plan) };
  },
  async preload() {
    await loadRegistry();
  },
};
