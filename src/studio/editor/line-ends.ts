import type { RangeEdit } from "../../engine/files/operation.ts";
import { fromMonacoRange, monaco } from "./monaco.ts";

const endsIn = (text: string): string[] => text.match(/\r\n?|\n/g) ?? [];

/** Monaco evens out mixed line ends, so its undo brings a line back with the wrong one. This remembers the file's own. */
export class LineEnds {
  private readonly model: monaco.editor.ITextModel;
  private readonly byVersion = new Map<number, readonly string[]>();
  /** Absent while they are all Monaco's. */
  private ends: readonly string[] | undefined;

  constructor(model: monaco.editor.ITextModel, text: string) {
    this.model = model;
    this.learn(text);
  }

  /** `text` is the file's, as the model now stands. */
  learn(text: string): void {
    const ends = endsIn(text);
    this.ends = ends.some((end) => end !== this.model.getEOL()) ? ends : undefined;
    if (this.ends) this.byVersion.set(this.model.getAlternativeVersionId(), ends);
  }

  /** For a text that replaces the file's: if it has only the other kind of end, new lines get that too. */
  adopt(text: string): void {
    const [only, ...others] = new Set(endsIn(text));
    const { CRLF, LF } = monaco.editor.EndOfLineSequence;
    if (only && others.length === 0) this.model.pushEOL(only === "\r\n" ? CRLF : LF);
  }

  /** Follows typing. After an undo or a redo, gives the edits that put back the line ends of that version. */
  follow(changes: readonly monaco.editor.IModelContentChange[]): RangeEdit[] {
    if (!this.ends) return [];
    let typed = this.ends;
    for (const { range, text } of changes) {
      const added = endsIn(text);
      if (added.length > 0 || range.endLineNumber > range.startLineNumber)
        typed = typed.slice(0, range.startLineNumber - 1).concat(added, typed.slice(range.endLineNumber - 1));
    }
    const version = this.model.getAlternativeVersionId();
    this.ends = this.byVersion.get(version) ?? typed;
    this.byVersion.set(version, this.ends);
    if (this.ends === typed) return [];
    return this.ends.flatMap((text, index) => (text === typed[index] ? [] : { ...this.endOf(index + 1), text }));
  }

  private endOf(line: number): Omit<RangeEdit, "text"> {
    return fromMonacoRange(new monaco.Range(line, this.model.getLineMaxColumn(line), line + 1, 1));
  }
}
