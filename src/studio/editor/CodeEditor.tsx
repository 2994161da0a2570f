import { type ReactNode, useEffect, useLayoutEffect, useState } from "react";
import type { Problem } from "../../worker/engine/queries/problems.ts";
import { useEngine } from "../session/engine.ts";
import { useWritable } from "../session/session.ts";
import { useCursor } from "../state/cursor.ts";
import { usePhone } from "../state/phone.ts";
import { useEditorAction } from "./commands.ts";
import { registerLanguage } from "./language.ts";
import { modelOf, pathOf, uriOf } from "./models.ts";
import { EDITOR_OPTIONS, monaco, toMonacoRange } from "./monaco.ts";
import { Preview } from "./Preview.tsx";
import css from "./editor.module.css";

type Editor = monaco.editor.IStandaloneCodeEditor;

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  info: monaco.MarkerSeverity.Info,
};
/** After each edit Monaco finds the folds of the whole text anew, on the main thread. */
const MAX_FOLDED_LINES = 20_000;
const FIRST_LINE = new monaco.Range(1, 1, 1, 1);

const viewStates = new WeakMap<monaco.editor.ITextModel, monaco.editor.ICodeEditorViewState | null>();

registerLanguage();

function createEditor(host: HTMLElement): Editor {
  const editor = monaco.editor.create(host, {
    ...EDITOR_OPTIONS,
    model: null,
    wordBasedSuggestions: "off",
    quickSuggestions: { other: true, strings: true, comments: false },
    renderValidationDecorations: "on",
    readOnlyMessage: { value: "This workspace is being edited in another tab." },
  });
  editor.onDidChangeCursorPosition(({ position }) => {
    const model = editor.getModel();
    const path = model ? pathOf(model.uri) : undefined;
    if (path !== undefined && editor.hasTextFocus())
      useCursor.setState({ at: { path, line: position.lineNumber, column: position.column } });
  });
  return editor;
}

function toMarker({ severity, code, message, range }: Problem): monaco.editor.IMarkerData {
  const { startLineNumber, startColumn, endLineNumber, endColumn } = range ? toMonacoRange(range) : FIRST_LINE;
  return { severity: SEVERITIES[severity], code, message, startLineNumber, startColumn, endLineNumber, endColumn };
}

export default function CodeEditor({ path }: { path: string }): ReactNode {
  const [host, setHost] = useState<HTMLElement | null>(null);
  const [editor, setEditor] = useState<Editor>();
  const [model, setModel] = useState<monaco.editor.ITextModel>();
  const phone = usePhone();
  const writable = useWritable();
  const markers = useEngine("markers", { path }, { urgent: true });
  const request = useCursor((cursor) => cursor.request);
  const action = useEditorAction((state) => state.action);
  const shown = model?.uri.path === uriOf(path).path ? model : undefined;

  useEffect(() => {
    if (!host) return undefined;
    const created = createEditor(host);
    // oxlint-disable-next-line react/set-state-in-effect -- the editor can only be made once its element exists
    setEditor(created);
    return () => created.dispose();
  }, [host]);

  useEffect(() => {
    let wanted = true;
    void modelOf(path).then((found) => wanted && setModel(found));
    return () => void (wanted = false);
  }, [path]);

  // Before the paint, so that no empty frame comes between the preview and the text.
  useLayoutEffect(() => {
    if (!editor || !model || model.isDisposed()) return undefined;
    editor.updateOptions({ folding: model.getLineCount() <= MAX_FOLDED_LINES });
    editor.setModel(model);
    editor.restoreViewState(viewStates.get(model) ?? null);
    return () => void viewStates.set(model, editor.saveViewState());
  }, [editor, model]);

  useEffect(() => {
    editor?.updateOptions({ readOnly: !writable, ariaLabel: `Editor for ${path}. F6 leaves it.` });
  }, [editor, writable, path]);

  useEffect(() => editor?.updateOptions({ wordWrap: phone ? "on" : "off" }), [editor, phone]);

  useEffect(() => {
    if (shown && markers)
      monaco.editor.setModelMarkers(shown, "drydock", markers.filter(({ at }) => at?.file === path).map(toMarker));
  }, [shown, markers, path]);

  useEffect(() => {
    if (!editor || !shown || request?.path !== path) return;
    if (request.focus) editor.focus();
    if (request.range) {
      editor.setSelection(toMonacoRange(request.range));
      editor.revealRangeInCenterIfOutsideViewport(toMonacoRange(request.range));
    }
    useCursor.setState({ request: undefined });
  }, [editor, shown, request, path]);

  useEffect(() => {
    if (!editor || !shown || !action) return;
    useEditorAction.setState({ action: undefined });
    editor.focus();
    editor.trigger("palette", action, undefined);
  }, [editor, shown, action]);

  return (
    <div ref={setHost} className={css.editor}>
      {!model && <Preview path={path} />}
    </div>
  );
}
