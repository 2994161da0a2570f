import { applyChanges, type Plan } from "../../files/plan.ts";
import { FileTree } from "../../files/tree.ts";
import { readMarked } from "../../testing/marked.ts";
import { Workspace } from "../../workspace/workspace.ts";

export const CURSOR = "‸";

/** Files separated by `#--- path` lines, one of which may have the cursor. */
export function withCursor(fixture: string, lineBreak = "\n") {
  const { tree, paths } = readMarked(fixture);
  const texts = paths.map((path) => [path, tree.text(path)!.replaceAll("\n", lineBreak)] as const);
  const [file, text] = texts.find(([, each]) => each.includes(CURSOR)) ?? texts[0]!;
  const offset = text.indexOf(CURSOR);
  const clean = FileTree.ofTexts(Object.fromEntries(texts.map(([path, each]) => [path, each.replace(CURSOR, "")])));
  return { workspace: new Workspace(clean), at: { file, start: offset, end: offset } };
}

/** The lines that a plan writes anew, by file. */
export function newLines({ tree }: Workspace, plan: Plan) {
  const after = applyChanges(tree, plan.changes);
  const files = plan.changes.filter((change) => change.after?.kind === "file");
  return Object.fromEntries(
    files.map(({ path }) => {
      const old = new Set(tree.text(path)?.split("\n"));
      const lines = after.text(path)!.split("\n");
      return [path, lines.filter((line) => line !== "" && !old.has(line)).map((line) => line.trim())];
    }),
  );
}
