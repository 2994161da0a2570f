import { keepPreviousData, notifyManager, QueryClient, useQuery } from "@tanstack/react-query";
import type { Remote } from "comlink";
import type { Operation } from "../../engine/files/operation.ts";
import type { Visit } from "../../engine/workspace/survey.ts";
import type { EngineApi, QueryArgs, QueryName, QueryResult, Reply } from "../../worker/engine/api.ts";
import type { PackedTree } from "../../worker/storage/api.ts";
import { notifyFailure } from "../ui/notices.ts";
import { showUnavailable, useSession } from "./session.ts";
import { engineWorker, storageWorker } from "./workers.ts";

const BOTH_CRASHED = {
  title: "Drydock stopped unexpectedly",
  reason: "Everything that had been stored is safe. Continue to open it again.",
};

const LONGEST_PAUSE_MS = 250;

/** The page numbers every state of the workspace, and takes an answer only if it is about the latest. */
let revision = -1;
/** While the engine is being restarted, questions wait for it. */
let restarting: Promise<void> | undefined;
/** Pending from a keystroke until its urgent answers are painted and a pause has passed. */
let typing: Promise<void> | undefined;
/** How long the questions that wait for that pause took the last time. */
let patientMs = 0;

// By default an answer waits for a timer, which can cost it its frame.
notifyManager.setScheduler(queueMicrotask);

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Infinity, gcTime: 0, retry: false, networkMode: "always", throwOnError: true },
  },
});

/**
 * Asks again until the answer is about the current revision. So at most one call per question is under way, and the
 * states in between are never analysed. The answer holds until the caller next waits for a task.
 */
export async function untilCurrent<Value>(
  request: (engine: Remote<EngineApi>) => Promise<Reply<Value>>,
  patient = false,
): Promise<Value> {
  for (;;) {
    if (patient) await pauseInTyping();
    if (restarting) await restarting;
    const reply = await engineWorker.call(request);
    if (reply?.revision === revision) return reply.value;
  }
}

/** A `patient` question gives way to typing. */
export function ask<Name extends QueryName>(
  name: Name,
  args: QueryArgs<Name>,
  patient = false,
): Promise<QueryResult<Name>> {
  return untilCurrent((engine) => engine.query(name, args), patient) as Promise<QueryResult<Name>>;
}

export async function pauseInTyping(): Promise<void> {
  // oxlint-disable-next-line no-unmodified-loop-condition -- keystrokes change it during the wait
  while (typing) await typing;
}

/** For a long query, or one with an effect: it runs once, on the present state. Nothing if the engine has crashed. */
export async function askOnce<Name extends QueryName>(
  name: Name,
  args: QueryArgs<Name>,
): Promise<QueryResult<Name> | undefined> {
  const reply = await engineWorker.call((engine) => engine.queryAt(revision, name, args));
  return reply?.value as QueryResult<Name> | undefined;
}

interface LiveOptions {
  readonly enabled?: boolean;
  /** For an answer that typing cannot change, such as a list of paths. */
  readonly ignoresTyping?: boolean;
  /** For what the eye is on while typing. It is asked first, and the other questions wait for its answer. */
  readonly urgent?: boolean;
}

/** A live answer. The last one stays while the next is worked out, and keeps the identity of its unchanged parts. */
export function useEngine<Name extends QueryName>(
  name: Name,
  args: QueryArgs<Name>,
  options: LiveOptions = {},
): QueryResult<Name> | undefined {
  const { data } = useQuery({
    queryKey: ["engine", useSession((session) => session.generation), name, args],
    queryFn: async () => ({ answer: await ask(name, args, isPatient(options)) }),
    placeholderData: keepPreviousData,
    enabled: options.enabled,
    meta: { ...options },
  });
  return data?.answer;
}

function refresh(which: (options: LiveOptions) => boolean | undefined): Promise<void> {
  return queryClient.invalidateQueries(
    { queryKey: ["engine"], predicate: ({ meta = {} }) => Boolean(which(meta)) },
    { cancelRefetch: false },
  );
}

function isPatient({ urgent, ignoresTyping }: LiveOptions): boolean {
  return !urgent && !ignoresTyping;
}

/** The longer the patient questions take, the longer the pause that they wait for: the next key should find the worker free. */
async function refreshAfterTyping(): Promise<void> {
  const pause = refresh(({ urgent }) => urgent).then(() => paintedAnd(Math.min(2 * patientMs, LONGEST_PAUSE_MS)));
  typing = pause;
  await pause;
  if (typing !== pause) return;
  typing = undefined;
  const start = performance.now();
  await refresh(isPatient);
  patientMs = performance.now() - start;
}

function paintedAnd(milliseconds: number): Promise<void> {
  return new Promise((resume) => requestAnimationFrame(() => setTimeout(resume, milliseconds)));
}

function advance(send: (engine: Remote<EngineApi>) => Promise<void>, typed = false): void {
  revision++;
  send(engineWorker.remote).catch(restartEngine);
  typing = undefined;
  void (typed ? refreshAfterTyping() : refresh(() => true));
}

export function loadEngine(files: PackedTree): void {
  advance((engine) => engine.load(files, useSession.getState().visit, revision));
}

export function applyToEngine(operation: Operation): void {
  advance(async (engine) => (restarting ? undefined : engine.apply(operation, revision)), operation.kind === "edit");
}

export function changeVisit(change: Partial<Visit>): void {
  const visit = { ...useSession.getState().visit, ...change };
  useSession.setState({ visit });
  advance((engine) => engine.setVisit(visit, revision));
}

/** The storage worker has had every operation too, so its files are the engine's. */
async function reloadFromStorage(): Promise<void> {
  await engineWorker.restart();
  for (;;) {
    const asked = revision;
    const files = await storageWorker.call((storage) => storage.snapshot());
    if (asked !== revision) continue;
    if (files) return loadEngine(files);
    if ("id" in useSession.getState().workspace) showUnavailable(BOTH_CRASHED);
    // The empty engine must know the revision, or its answers would be asked for again without end.
    return changeVisit({});
  }
}

function restartEngine(): void {
  restarting ??= reloadFromStorage()
    .catch(notifyFailure)
    .finally(() => (restarting = undefined));
}

engineWorker.onCrash = restartEngine;
