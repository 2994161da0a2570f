import { SECRET_STORE } from "../../engine/deploy/document/document.ts";
import { isWithin, joinPath, parentOf } from "../../engine/files/path.ts";

const BASE = /\bbase["']?[ \t]*:[ \t]*(?:"([^"\n]+)"|'([^'\n]+)'|((?:\$\{[^{}\n]*\}|[^\s,{}#])+))/;

/** Where a store's `base` leads, for a deployment in `folder`. Nothing if it is blank. */
export function storeFolder(folder: string, written: string): string[] {
  const base = written.replace(/^\$\{\s*base\s*(?::([^}]*))?\}/, (_, path = "") => `./${String(path).trim()}`);
  return base.trim() === "" ? [] : [joinPath(base.startsWith("/") ? "" : folder, base)];
}

/** Goes by the words alone, so that a store still counts in a text that is broken, or renamed to `deploy.yaml.bak`. */
export function storeFoldersInText(file: string, text: string): string[] {
  return text
    .split(SECRET_STORE)
    .slice(1)
    .flatMap((rest) => {
      const [, double, single, plain] = BASE.exec(rest.split(/\bkind["']?[ \t]*:/, 1)[0]!) ?? [];
      return storeFolder(parentOf(file), double ?? single ?? plain ?? "");
    })
    .filter((folder) => !isWithin(folder, file));
}
