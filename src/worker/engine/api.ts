import type { Operation, RangeEdit } from "../../engine/files/operation.ts";
import type { Plan } from "../../engine/files/plan.ts";
import type { Visit } from "../../engine/workspace/survey.ts";
import type { Workspace } from "../../engine/workspace/workspace.ts";
import type { PackedTree } from "../storage/api.ts";
import type { PLANS, QUERIES } from "./registry.ts";

/** A question about the workspace, or the planning of a change. Arguments and results are plain data. */
export type Handlers<Result = unknown, Of = Workspace> = Record<
  string,
  (workspace: Of, args: never) => Result | Promise<Result>
>;

export type QueryName = keyof typeof QUERIES;
export type QueryArgs<Name extends QueryName> = Parameters<(typeof QUERIES)[Name]>[1];
export type QueryResult<Name extends QueryName> = Awaited<ReturnType<(typeof QUERIES)[Name]>>;

export type PlanName = keyof typeof PLANS;
export type PlanArgs<Name extends PlanName> = Parameters<(typeof PLANS)[Name]>[1];
export type PlanResult<Name extends PlanName> = Awaited<ReturnType<(typeof PLANS)[Name]>>;

/** A plan, and for each text file that it changes, the same change as edits for the editor. */
export interface Prepared<Result extends Plan = Plan> {
  readonly plan: Result;
  readonly edits: ReadonlyMap<string, readonly RangeEdit[]>;
}

export interface Reply<Value> {
  /** The state that the answer is about. */
  readonly revision: number;
  readonly value: Value;
}

/** The engine's worker. The page numbers each state, and a call is answered on the state that it was made in. */
export interface EngineApi {
  load(files: PackedTree, visit: Visit, revision: number): void;
  apply(operation: Operation, revision: number): void;
  setVisit(visit: Visit, revision: number): void;
  query(name: QueryName, args: unknown): Promise<Reply<unknown>>;
  /** Does nothing unless the worker holds that very state, which it does not after a crash. */
  queryAt(revision: number, name: QueryName, args: unknown): Promise<Reply<unknown> | undefined>;
  prepare(name: PlanName, args: unknown): Promise<Reply<Prepared>>;
  /** Fetches the code of all queries and plans, ahead of the first call that would wait for it. */
  preload(): Promise<void>;
}
