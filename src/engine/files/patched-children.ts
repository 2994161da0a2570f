import type { Children, Entry } from "./entry.ts";

/** Changes to a folder that is read on demand. They need no listing of it, which the disk may refuse. */
export class PatchedChildren implements Children {
  readonly base: Children;
  /** `undefined` stands for a removed entry. */
  readonly changes: Map<string, Entry | undefined>;

  constructor(children: Children) {
    this.base = children instanceof PatchedChildren ? children.base : children;
    this.changes = new Map(children instanceof PatchedChildren ? children.changes : []);
  }

  get(name: string): Entry | undefined {
    return this.changes.has(name) ? this.changes.get(name) : this.base.get(name);
  }

  set(name: string, entry: Entry): void {
    this.changes.set(name, entry);
  }

  delete(name: string): void {
    this.changes.set(name, undefined);
  }

  *[Symbol.iterator](): Iterator<[string, Entry]> {
    for (const [name, entry] of this.base) if (!this.changes.has(name)) yield [name, entry];
    for (const [name, entry] of this.changes) if (entry) yield [name, entry];
  }
}

/** The names under which two folders hold different entries. */
export function differingNames(before: Children, after: Children): string[] {
  const sides = [new PatchedChildren(before), new PatchedChildren(after)] as const;
  const candidates = sides[0].base === sides[1].base ? sides.map(({ changes }) => changes) : [before, after];
  const names = new Set<string>();
  for (const side of candidates) for (const [name] of side) if (before.get(name) !== after.get(name)) names.add(name);
  return [...names];
}
