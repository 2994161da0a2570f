import { create } from "zustand";
import type { OptionField } from "../../engine/packages/recipes/listing.ts";
import type { OptionValue } from "../../engine/packages/recipes/options.ts";
import type { AnswerList, FilledForm } from "../../engine/workspace/package-change.ts";
import { useSession } from "../session/session.ts";
import { type AnswerBook, useScreen } from "../state/screen.ts";

/** Secret answers, kept apart from the screen's since that is stored and shared. */
const useSecrets = create<{ answers: AnswerBook }>(() => ({ answers: {} }));

useSession.subscribe((session, earlier) => {
  if (session.generation !== earlier.generation) useSecrets.setState({ answers: {} });
});

function withAnswer(book: AnswerBook, file: string, id: string, value?: OptionValue): { answers: AnswerBook } {
  const others = Object.entries(book[file] ?? {}).filter(([each]) => each !== id);
  const own = value === undefined ? others : [...others, [id, value] as const];
  return { answers: { ...book, [file]: Object.fromEntries(own) } };
}

/** Without a value the option is unanswered again. Null takes back the answer that it was installed with too. */
export function setAnswer(file: string, { id, secret }: OptionField, value?: OptionValue): void {
  useSecrets.setState(({ answers }) => withAnswer(answers, file, id, secret ? value : undefined));
  useScreen.setState(({ answers }) => withAnswer(answers, file, id, secret ? undefined : value));
}

export function clearAnswers(file: string): void {
  useSecrets.setState(({ answers }) => ({ answers: { ...answers, [file]: {} } }));
  useScreen.setState(({ answers }) => ({ answers: { ...answers, [file]: {} } }));
}

/** For when the whole workspace has moved into a folder. */
export function moveAnswersInto(folder: string): void {
  const moved = ({ answers }: { answers: AnswerBook }): { answers: AnswerBook } => ({
    answers: Object.fromEntries(Object.entries(answers).map(([file, own]) => [`${folder}/${file}`, own])),
  });
  useSecrets.setState(moved);
  useScreen.setState(moved);
}

/** For when an author has made an option secret that was answered in the open. */
export function hideSecretAnswers(file: string, options: readonly OptionField[]): void {
  const open = new Map(Object.entries(useScreen.getState().answers[file] ?? {}));
  for (const option of options) if (option.secret && open.has(option.id)) setAnswer(file, option, open.get(option.id));
}

export function useFilledForm(file: string): FilledForm {
  const listed = (answers: AnswerBook[string] = {}): AnswerList => Object.entries(answers);
  return {
    file,
    core: useScreen(({ core }) => core),
    answers: listed(useScreen(({ answers }) => answers[file])),
    secrets: listed(useSecrets(({ answers }) => answers[file])),
  };
}

export function answerTo({ answers, secrets }: FilledForm, { id, secret }: OptionField): OptionValue | undefined {
  return new Map(secret ? [...answers, ...secrets] : answers).get(id);
}
