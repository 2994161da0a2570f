import { proxy, wrap } from "comlink";
import type { Failure } from "../../exchange/failure.ts";
import type { Arrived, ImportApi, Source } from "../../worker/import/api.ts";
import ImportWorker from "../../worker/import/import.worker.ts?worker";
import { whileBusy } from "./progress.ts";

/** Reads files from outside in a worker of their own. Nothing if the user cancels. */
export function arrive(source: Source | Promise<Source>): Promise<Arrived | Failure | undefined> {
  const worker = new ImportWorker({ name: "import" });
  const crashed = new Promise<never>((_, reject) =>
    worker.addEventListener("error", () => reject(new Error("The files could not be read. Reload, and try again."))),
  );
  return whileBusy<Arrived | Failure>("Importing", async (onProgress) => {
    const ready = await source;
    return Promise.race([crashed, wrap<ImportApi>(worker).read(ready, proxy(onProgress))]);
  }).finally(() => worker.terminate());
}
