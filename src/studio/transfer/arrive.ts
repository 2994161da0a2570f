import { proxy, wrap } from "comlink";
import { create } from "zustand";
import type { Failure } from "../../exchange/failure.ts";
import type { Arrived, ImportApi, Source } from "../../worker/import/api.ts";
import ImportWorker from "../../worker/import/import.worker.ts?worker";

interface Progress {
  /** From 0 to 1, once the size of the work is known. */
  readonly share?: number;
  readonly cancel: () => void;
}

export const useImporting = create<{ progress?: Progress }>(() => ({}));

/** Reads files from outside in a worker of their own. Nothing if the user cancels, or starts another import. */
export async function arrive(source: Source | Promise<Source>): Promise<Arrived | Failure | undefined> {
  useImporting.getState().progress?.cancel();
  const worker = new ImportWorker({ name: "import" });
  let cancel!: () => void;
  const isShown = (): boolean => useImporting.getState().progress?.cancel === cancel;
  try {
    return await new Promise((resolve, reject) => {
      cancel = () => resolve(undefined);
      useImporting.setState({ progress: { cancel } });
      const onProgress = (share: number): void => {
        if (isShown()) useImporting.setState({ progress: { share, cancel } });
      };
      worker.addEventListener("error", () => reject(new Error("The files could not be read. Reload, and try again.")));
      Promise.resolve(source)
        .then<Arrived | Failure>((ready) => wrap<ImportApi>(worker).read(ready, proxy(onProgress)))
        .then(resolve, reject);
    });
  } finally {
    worker.terminate();
    if (isShown()) useImporting.setState({ progress: undefined });
  }
}
