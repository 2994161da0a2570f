/** A stretch of one file, in UTF-16 offsets into its text. A byte order mark is not part of the text. */
export interface Span {
  readonly file: string;
  readonly start: number;
  readonly end: number;
}

/** The place alone, without whatever else the located thing holds. */
export function spanOf({ file, start, end }: Span): Span {
  return { file, start, end };
}

/** The end counts as inside, since a cursor just after a word is still on it. */
export function touches(span: Span, file: string, offset: number): boolean {
  return span.file === file && span.start <= offset && offset <= span.end;
}
