import { expose, transfer } from "comlink";
import { inMebibytes, LIMITS } from "../../engine/limits.ts";
import { type Failure, failure, quoted } from "../../exchange/failure.ts";
import { type Imported, type ImportOptions, readPicked } from "../../exchange/import.ts";
import { decodeLink, type LinkState } from "../../exchange/link/link.ts";
import { packTree } from "../../exchange/pack.ts";
import { readZip } from "../../exchange/zip/read.ts";
import { listDirectory, staysUnlinked } from "../folder/directory.ts";
import type { ImportApi, Source } from "./api.ts";

async function readZipFile(file: File, options: ImportOptions): Promise<Imported | Failure> {
  if (file.size > LIMITS.workspaceBytes) {
    const limit = inMebibytes(LIMITS.workspaceBytes);
    return failure("import.too-large", `${quoted(file.name)} passes a workspace's limit of ${limit}.`);
  }
  const read = await readZip(new Uint8Array(await file.arrayBuffer()), options);
  return read.ok ? { ...read, name: read.name ?? file.name.replace(/\.zip$/i, "") } : read;
}

async function readSource(
  source: Source,
  options: ImportOptions,
): Promise<(Imported & { link?: LinkState }) | Failure> {
  switch (source.kind) {
    case "zip":
      return readZipFile(source.file, options);
    case "loose":
    case "folder":
      return readPicked(source.picked, { ...options, keepWrapper: source.kind === "loose" });
    case "directory": {
      const listed = await listDirectory(source.handle, { prefix: source.handle.name });
      return Array.isArray(listed) ? readPicked([{ path: source.handle.name }, ...listed], options) : listed;
    }
    case "linked": {
      const listed = await listDirectory(source.handle, { skip: staysUnlinked });
      const read = Array.isArray(listed) ? await readPicked(listed, { ...options, keepWrapper: true }) : listed;
      return read.ok ? { ...read, name: source.handle.name } : read;
    }
    case "link": {
      const shared = decodeLink(source.fragment);
      return shared.ok
        ? { ok: true, tree: shared.tree, name: shared.state.name, renamed: [], link: shared.state }
        : shared;
    }
  }
}

const api: ImportApi = {
  async read(source, onProgress) {
    const read = await readSource(source, { onProgress });
    if (!read.ok) return read;
    const { tree, name, ...rest } = read;
    const files = packTree(tree);
    return transfer({ ...rest, files, name: name || "Imported files" }, [files.buffer]);
  },
};

expose(api);
