import { packTree } from "../../exchange/pack.ts";
import type { StorageApi } from "./api.ts";
import type { Host } from "./host.ts";
import { Storage } from "./storage.ts";

/** The storage as the page calls it. Each call waits for the one before, so no two interleave. */
export function createStorage(host: Host): StorageApi {
  const storage = new Storage(host);
  let last: Promise<unknown> = Promise.resolve();
  const inTurn =
    <Args extends unknown[], Result>(call: (...args: Args) => Result | Promise<Result>) =>
    (...args: Args): Promise<Result> => {
      const result = last.then(() => call(...args));
      last = result.catch(() => {});
      return result;
    };
  const handOver = inTurn((id: string) => storage.handOver(id));
  host.tabs.whenAskedFor((id) => void handOver(id));
  return {
    listen: inTurn((onLost) => void (storage.onLost = onLost)),
    list: inTurn(() => storage.list()),
    stranded: inTurn(() => storage.stranded()),
    resume: inTurn((id, name, files, writer) => storage.resume(id, name, files, writer)),
    create: inTurn((name, files) => storage.create(name, files)),
    open: inTurn((id, takeOver) => storage.open(id, takeOver ?? false)),
    append: inTurn((operation) => storage.append(operation)),
    save: inTurn(() => storage.saveAll()),
    snapshot: inTurn((id) => storage.snapshot(id)),
    rename: inTurn((id, name) => storage.rename(id, name)),
    remove: inTurn((id) => storage.remove(id)),
    recover: inTurn((id) => storage.recover(id)),
    checkpoints: inTurn(async () => (await storage.current?.history())?.list() ?? []),
    checkpoint: inTurn((label, named) => storage.checkpoint(label, named ?? false)),
    removeCheckpoint: inTurn((id) => storage.removeCheckpoint(id)),
    checkpointFiles: inTurn(async (id) => {
      const tree = (await storage.current?.history())?.treeOf(id);
      return tree && packTree(tree);
    }),
  };
}
