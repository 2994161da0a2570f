import { type ReactNode, useEffect, useRef } from "react";
import { EDITOR_OPTIONS, monaco } from "./monaco.ts";
import css from "./editor.module.css";

export interface DiffProps {
  /** Chooses the language. */
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

let lastId = 0;

/** The diff editor empties its sides' labels whenever one of its other options changes. */
function keepLabelled(side: monaco.editor.ICodeEditor, ariaLabel: string): void {
  side.updateOptions({ ariaLabel });
  side.onDidChangeConfiguration(() => side.updateOptions({ ariaLabel }));
}

/** A read-only diff of two texts, whose secrets the worker has masked. It fills its parent. Load it with `lazy`. */
export default function DiffEditor({ path, before, after }: DiffProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const models = useRef<monaco.editor.IDiffEditorModel>(null);

  useEffect(() => {
    const model = (): monaco.editor.ITextModel =>
      monaco.editor.createModel("", undefined, monaco.Uri.from({ scheme: "diff", path: `/${++lastId}/${path}` }));
    const pair = { original: model(), modified: model() };
    const editor = monaco.editor.createDiffEditor(host.current!, {
      ...EDITOR_OPTIONS,
      readOnly: true,
      renderOverviewRuler: false,
      renderGutterMenu: false,
      renderMarginRevertIcon: false,
      renderLineHighlight: "none",
      ignoreTrimWhitespace: false,
      folding: false,
      glyphMargin: false,
      lineNumbersMinChars: 3,
      scrollbar: { ...EDITOR_OPTIONS.scrollbar, alwaysConsumeMouseWheel: false },
    });
    keepLabelled(editor.getOriginalEditor(), `${path} before`);
    keepLabelled(editor.getModifiedEditor(), `${path} after`);
    const viewModel = editor.createViewModel(pair);
    editor.setModel(viewModel);
    const firstDiff = editor.onDidUpdateDiff(() => {
      // The models start empty, and that is compared too.
      if (!editor.getLineChanges()?.length) return;
      firstDiff.dispose();
      editor.revealFirstDiff();
    });
    models.current = pair;
    return () => {
      editor.setModel(null);
      for (const each of [viewModel, editor, pair.original, pair.modified]) each.dispose();
    };
  }, [path]);

  useEffect(() => {
    const { original, modified } = models.current!;
    if (original.getValue() !== before) original.setValue(before);
    if (modified.getValue() !== after) modified.setValue(after);
  }, [path, before, after]);

  return <div ref={host} className={css.editor} />;
}
