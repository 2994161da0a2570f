const FIXTURES = import.meta.glob<string>("./**/*", {
  base: "/fixtures/starter",
  query: "?raw",
  import: "default",
  eager: true,
  exhaustive: true,
});

/** The files below `folder`, by their paths from there. */
export function filesIn(files: Readonly<Record<string, string>>, folder: string): Record<string, string> {
  const inside = Object.entries(files).filter(([path]) => path.startsWith(`${folder}/`));
  return Object.fromEntries(inside.map(([path, text]) => [path.slice(folder.length + 1), text]));
}

/** The example that a first visit opens. The others are fetched later. */
export const STARTER = filesIn(FIXTURES, ".");
