import { ask } from "../session/engine.ts";
import { type Applied, appliedListeners, journal } from "../session/perform.ts";
import { dispatch } from "../session/saving.ts";
import { useSession } from "../session/session.ts";
import type { Step } from "../session/steps.ts";
import { useScreen } from "../state/screen.ts";
import { LineEnds } from "./line-ends.ts";
import { fromMonacoRange, monaco, toMonacoRange } from "./monaco.ts";
import { textHistory } from "./undo.ts";

// One Monaco model for each text file that has been opened. Typing flows from it to the workers; plans flow back.

type Model = monaco.editor.ITextModel;

/** Where a step stands in a model's own undo stack: the model's version on either side of it. */
const versions = new WeakMap<Step, Map<Model, { undo: number; redo: number }>>();

const lineEnds = new WeakMap<Model, LineEnds>();

/** While a plan is copied into the models, their changes are not typing. */
let following = false;

export function uriOf(path: string): monaco.Uri {
  return monaco.Uri.from({ scheme: "workspace", path: `/${path}` });
}

export function pathOf(uri: monaco.Uri): string | undefined {
  return uri.scheme === "workspace" ? uri.path.slice(1) : undefined;
}

/** Nothing if the file is not text. */
export async function modelOf(path: string): Promise<Model | undefined> {
  const uri = uriOf(path);
  const known = monaco.editor.getModel(uri);
  if (known) return known;
  const content = await ask("fileContent", { path });
  // An answer that comes during a switch is about the workspace that was left, and would outlive it.
  if (content.kind !== "text" || !("id" in useSession.getState().workspace)) return undefined;
  return monaco.editor.getModel(uri) ?? createModel(path, content.text);
}

function createModel(path: string, text: string): Model {
  const model = monaco.editor.createModel(text, undefined, uriOf(path));
  model.detectIndentation(true, 2);
  model.updateOptions({
    trimAutoWhitespace: true,
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  });
  const ends = new LineEnds(model, text);
  lineEnds.set(model, ends);
  model.onDidChangeContent(({ changes }) => {
    if (following) return;
    // Monaco lists the changes from the end of the text backwards, each against the text as it then stands.
    for (const { range, text: inserted } of changes)
      dispatch({ kind: "edit", path, edits: [{ ...fromMonacoRange(range), text: inserted }] });
    const edits = ends.follow(changes);
    if (edits.length > 0) dispatch({ kind: "edit", path, edits });
  });
  return model;
}

function follow({ step, direction, prepared }: Applied): void {
  const marks = versions.get(step) ?? new Map<Model, { undo: number; redo: number }>();
  versions.set(step, marks);
  following = true;
  for (const { path, after } of prepared.plan.changes) {
    const model = monaco.editor.getModel(uriOf(path));
    const edits = prepared.edits.get(path);
    if (!model) continue;
    const before = model.getAlternativeVersionId();
    const text = edits && after?.kind === "file" ? new TextDecoder().decode(after.bytes) : "";
    if (!edits) {
      model.dispose();
    } else if (direction !== "do" && marks.get(model)?.[direction] === before) {
      void model[direction]();
    } else {
      model.pushStackElement();
      model.pushEditOperations(
        [],
        edits.map((edit) => ({ range: toMonacoRange(edit), text: edit.text })),
        () => null,
      );
      lineEnds.get(model)!.adopt(text);
      model.pushStackElement();
      if (direction === "undo") marks.delete(model);
      else marks.set(model, { undo: model.getAlternativeVersionId(), redo: before });
    }
    if (edits) lineEnds.get(model)!.learn(text);
  }
  following = false;
}

appliedListeners.add(follow);

textHistory.take = (direction) => {
  const { open } = useScreen.getState();
  const model = open === undefined ? null : monaco.editor.getModel(uriOf(open));
  if (!model || useSession.getState().workspace.state !== "writable") return false;
  const step = (direction === "undo" ? journal.done : journal.undone).at(-1);
  const mark = step && versions.get(step)?.get(model);
  const editing = monaco.editor.getEditors().some((editor) => editor.hasTextFocus());
  const typedSince = direction === "undo" ? model.canUndo() : model.canRedo();
  const textIsNearer = mark ? mark[direction] !== model.getAlternativeVersionId() : !step || (editing && typedSince);
  if (textIsNearer) void model[direction]();
  // In the editor, undo never reaches for a step that left this file alone.
  return textIsNearer || (editing && !step?.changes.some(({ path }) => path === open));
};

useSession.subscribe(({ workspace }, earlier) => {
  if (workspace.state !== "loading" || earlier.workspace.state === "loading") return;
  for (const model of monaco.editor.getModels()) if (pathOf(model.uri) !== undefined) model.dispose();
});
