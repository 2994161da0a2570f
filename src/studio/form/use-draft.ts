import { type ChangeEvent, type KeyboardEvent, useEffect, useRef, useState } from "react";

const PAUSE_MS = 900;

type TextControl = HTMLInputElement | HTMLTextAreaElement;

interface DraftOptions {
  /** Writes the text, and tells whether that will change `value`. */
  readonly commit: (text: string) => Promise<boolean>;
  /** Whether a pause is enough to commit this text. Leaving the field always is. */
  readonly isComplete: (text: string) => boolean;
}

interface Draft {
  readonly control: {
    readonly value: string;
    /** With nothing typed to take back, the undo keys are the workspace's. */
    readonly "data-committed": boolean;
    readonly onChange: (event: ChangeEvent<TextControl>) => void;
    readonly onBlur: () => void;
    readonly onKeyDown: (event: KeyboardEvent<TextControl>) => void;
    readonly onCompositionStart: () => void;
    readonly onCompositionEnd: () => void;
  };
  /** Commits a text at once, as if it had been typed. */
  readonly enter: (text: string) => void;
}

/**
 * A text control that follows `value`, except while it is typed in: then nothing from outside touches its text, its
 * caret or a composition. Typing is committed after a pause, on Enter, on leaving it or the page, and on unmounting.
 */
export function useDraft(value: string, { commit, isComplete }: DraftOptions): Draft {
  /** `until` is set once the user is done: the draft stays for as long as the value is still that old one. */
  const [draft, setDraft] = useState<{ text: string; until?: string }>();
  const pending = useRef<{ run: () => Promise<boolean>; complete: boolean }>(undefined);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const composing = useRef(false);
  if (draft?.until !== undefined && draft.until !== value) setDraft(undefined);

  const flush = (): Promise<boolean> | undefined => {
    clearTimeout(timer.current);
    const run = pending.current?.run;
    pending.current = undefined;
    return run?.();
  };
  const awaitPause = (): void => {
    clearTimeout(timer.current);
    if (pending.current?.complete && !composing.current) timer.current = setTimeout(() => void flush(), PAUSE_MS);
  };
  const type = (text: string): void => {
    setDraft({ text });
    // Bound now, so that the text goes where it was typed even if the form has moved on to something else.
    pending.current = { run: () => commit(text), complete: isComplete(text) };
    awaitPause();
  };
  const finish = (text = draft?.text): void => {
    const committed = flush();
    const waiting = committed && text !== undefined ? { text, until: value } : undefined;
    setDraft((current) => waiting ?? (current?.until === undefined ? undefined : current));
    void committed?.then((changes) => changes || setDraft((current) => (current === waiting ? undefined : current)));
  };
  useEffect(() => {
    // The write takes a moment, which the browser's question gives it.
    const holdPage = (event: Event): void => {
      if (flush()) event.preventDefault();
    };
    addEventListener("beforeunload", holdPage);
    return () => {
      removeEventListener("beforeunload", holdPage);
      void flush();
    };
  }, []);

  return {
    control: {
      value: draft?.text ?? value,
      "data-committed": draft === undefined || draft.until !== undefined,
      onChange: ({ target }) => type(target.value),
      onBlur: () => finish(),
      onKeyDown(event) {
        if (event.nativeEvent.isComposing) return;
        const breaksLine =
          event.shiftKey || (event.currentTarget.value.includes("\n") && !event.ctrlKey && !event.metaKey);
        if (event.key === "Escape" && pending.current) pending.current = undefined;
        else if (event.key !== "Enter" || breaksLine) return;
        event.preventDefault();
        finish();
      },
      onCompositionStart() {
        composing.current = true;
        awaitPause();
      },
      onCompositionEnd() {
        composing.current = false;
        awaitPause();
      },
    },
    enter(text) {
      type(text);
      finish(text);
    },
  };
}
