// A tree path has `/` between its segments and none at either end. The root is "".

export function segmentsOf(path: string): string[] {
  return path.split("/").filter((segment) => segment !== "" && segment !== ".");
}

/** Joins and cleans as text. A result that leaves the root starts with `..`. */
export function joinPath(...parts: readonly string[]): string {
  const kept: string[] = [];
  for (const segment of segmentsOf(parts.join("/"))) {
    if (segment === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else kept.push(segment);
  }
  return kept.join("/");
}

export function childPath(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function isYamlOrJson(path: string): boolean {
  return /\.(ya?ml|json)$/i.test(path);
}

/** The folder itself, then each folder above it up to the root. */
export function foldersUpFrom(folder: string): string[] {
  const folders = [folder];
  while (folder !== "") folders.push((folder = parentOf(folder)));
  return folders;
}

/** True also for the folder itself. */
export function isWithin(folder: string, path: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

/** The way from a folder to a path; "" for the folder itself. */
export function relativePath(folder: string, path: string): string {
  const [from, to] = [segmentsOf(folder), segmentsOf(path)];
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/");
}
