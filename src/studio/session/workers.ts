import { type Remote, wrap } from "comlink";
import type { EngineApi } from "../../worker/engine/api.ts";
import EngineWorker from "../../worker/engine/engine.worker.ts?worker";
import type { StorageApi } from "../../worker/storage/api.ts";
import StorageWorker from "../../worker/storage/storage.worker.ts?worker";

/** A worker that crashes again so soon would only go on crashing. */
const RESTART_PAUSE_MS = 1000;

/** A worker that can be replaced. Calls that were waiting on a crashed one end as `undefined` instead of hanging. */
class Restartable<Api> {
  onCrash = (): void => {};
  readonly #spawn: () => Worker;
  #worker!: Worker;
  #remote!: Remote<Api>;
  /** Ends the watch on the worker that runs now. */
  #watching!: AbortController;
  #restartedAt = -Infinity;
  readonly #waiting = new Set<(nothing: undefined) => void>();

  constructor(spawn: () => Worker) {
    this.#spawn = spawn;
    this.#start();
  }

  get remote(): Remote<Api> {
    return this.#remote;
  }

  call<Result>(request: (remote: Remote<Api>) => Promise<Result>): Promise<Result | undefined> {
    return new Promise((resolve, reject) => {
      this.#waiting.add(resolve);
      void request(this.#remote)
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(resolve));
    });
  }

  async restart(): Promise<void> {
    this.#watching.abort();
    await new Promise((resolve) => setTimeout(resolve, this.#restartedAt + RESTART_PAUSE_MS - performance.now()));
    this.#restartedAt = performance.now();
    this.#worker.terminate();
    this.#start();
    for (const abandon of this.#waiting) abandon(undefined);
    this.#waiting.clear();
  }

  #start(): void {
    const { signal } = (this.#watching = new AbortController());
    const crashed = (): void => this.onCrash();
    const watchLifeline = ({ data }: MessageEvent<{ lifeline?: string }>): void => {
      if (data.lifeline) navigator.locks.request(data.lifeline, { signal }, crashed).catch(() => {});
    };
    this.#worker = this.#spawn();
    this.#worker.addEventListener("error", crashed, { signal });
    this.#worker.addEventListener("message", watchLifeline, { signal });
    this.#remote = wrap<Api>(this.#worker);
  }
}

export const engineWorker = new Restartable<EngineApi>(() => new EngineWorker({ name: "engine" }));
export const storageWorker = new Restartable<StorageApi>(() => new StorageWorker({ name: "storage" }));
