import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";

/** Every file below a folder, by its path from there. */
export function filesIn(folder: string, prefix = "") {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(
    files
      .map((entry) => join(entry.parentPath, entry.name))
      .map((path) => [prefix + relative(folder, path).replaceAll("\\", "/"), readFileSync(path, "utf8")]),
  );
}
