import { createContext, use } from "react";
import type { Plan } from "../../engine/files/plan.ts";
import type { FormField } from "../../engine/schema/form.ts";
import type { YamlChange } from "../../engine/yaml/change.ts";

export interface Suggestion {
  readonly value: string;
  readonly detail?: string;
  /** It goes in at the caret, instead of replacing the field's text. */
  readonly inserted?: boolean;
}

export interface FormHandlers {
  /** Carries the changes out, usually with `perform`. Each touches only the path of its own field. */
  readonly onChange: (changes: readonly YamlChange[], field: FormField) => Promise<Plan>;
  /** What a field's picker offers. A field with nothing on offer has no picker. */
  readonly suggest?: (field: FormField) => readonly Suggestion[] | undefined;
}

export const FormContext = createContext<FormHandlers | undefined>(undefined);

export function useForm(): FormHandlers {
  return use(FormContext)!;
}
