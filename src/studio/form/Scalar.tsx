import { ListPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { FormField } from "../../engine/schema/form.ts";
import type { YamlChange } from "../../engine/yaml/change.ts";
import { IconButton } from "../ui/Button.tsx";
import { showDialog } from "../ui/dialogs.ts";
import { type ControlProps, Input, Select, Switch, TextArea } from "../ui/Field.tsx";
import { Muted } from "../ui/Layout.tsx";
import { Picker } from "../ui/Picker.ts";
import { type Suggestion, useForm } from "./form-context.ts";
import { useDraft } from "./use-draft.ts";

interface ScalarProps {
  readonly field: FormField;
  readonly control: ControlProps;
}

const WHOLE = /^\s*-?\d+\s*$/;
const DECIMAL = /^\s*-?\d*\.?\d+(e[-+]?\d{1,2})?\s*$/i;
const SWITCH_WORD = /^(true|false)$/;

/** A value that its control cannot show, such as a reference in place of a switch, is edited as text. */
export function Scalar({ field, control }: ScalarProps): ReactNode {
  const { type, choices, value, concealed } = field;
  if (type === "boolean" && !concealed && SWITCH_WORD.test(value ?? "true")) return <Toggle {...{ field, control }} />;
  return choices && !concealed ? <Choice {...{ field, control }} /> : <Text {...{ field, control }} />;
}

function defaultOf({ default: value }: FormField): string | undefined {
  return typeof value === "object" || value === undefined || value === "" ? undefined : String(value);
}

function Toggle({ field, control }: ScalarProps): ReactNode {
  const { onChange } = useForm();
  const { path, value } = field;
  const fallback = defaultOf(field);
  return (
    <>
      <Switch
        {...control}
        checked={(value ?? fallback) === "true"}
        onChange={({ target }) => void onChange([{ op: "set", path, value: target.checked }], field)}
      />
      <Muted>{value ?? (fallback ? `not set (${fallback})` : "not set")}</Muted>
    </>
  );
}

function Choice({ field, control }: ScalarProps): ReactNode {
  const { onChange } = useForm();
  const { path, value, required } = field;
  const choices = [...new Set([...field.choices!, ...(value === undefined ? [] : [value])])];
  const fallback = defaultOf(field);
  const choose = (chosen: string): void =>
    void onChange([choices.includes(chosen) ? { op: "set", path, value: chosen } : { op: "remove", path }], field);
  return (
    <Select {...control} value={value ?? ""} onChange={({ target }) => choose(target.value)}>
      {(value === undefined || (!required && field.place === "field")) && (
        <option value="">{fallback ? `not set (${fallback})` : "not set"}</option>
      )}
      {choices.map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </Select>
  );
}

/** Empty text is a value. Whole numbers go as `bigint`, which keeps every digit and is an integer in every dialect. */
function changeTo({ type, path }: FormField, text: string): YamlChange {
  if (type === "text") return { op: "set", path, value: text };
  if (text.trim() === "") return { op: "remove", path };
  if (type === "boolean") return { op: "set", path, value: SWITCH_WORD.test(text) ? text === "true" : text };
  return { op: "set", path, value: WHOLE.test(text) ? BigInt(text) : DECIMAL.test(text) ? Number(text) : text };
}

function Text({ field, control }: ScalarProps): ReactNode {
  const { onChange, suggest } = useForm();
  const { label, type, secret, concealed, value = "" } = field;
  const draft = useDraft(value, {
    async commit(text) {
      // A field that shows nothing and is left empty has not been changed.
      if (text === "" && field.value === undefined) return false;
      const { changes } = await onChange([changeTo(field, text)], field);
      return changes.length > 0 && !secret;
    },
    isComplete: (text) => !secret && (type === "text" || DECIMAL.test(text)),
  });
  // Chosen once: swapping the element when typed text turns out to be a secret would take the keyboard away.
  const [multiline] = useState(type === "text" && !secret);
  const suggestions = suggest?.(field) ?? [];
  const take = ({ value: taken, inserted }: Suggestion): void => {
    const { value: text, selectionStart, selectionEnd } = document.getElementById(control.id) as HTMLTextAreaElement;
    draft.enter(inserted ? text.slice(0, selectionStart) + taken + text.slice(selectionEnd) : taken);
  };
  const pick = (): void =>
    showDialog(
      <Picker
        title={`Choose ${label}`}
        placeholder={`Search for a value of ${label}`}
        choices={suggestions.map((each) => ({
          id: each.value,
          label: each.value,
          detail: each.detail,
          choose: () => take(each),
        }))}
      />,
    );
  const props = {
    ...control,
    ...draft.control,
    placeholder: concealed ? "Hidden. Type to replace it" : field.value === undefined ? defaultOf(field) : undefined,
  };
  const masked = secret && props.value !== value && !props.value.startsWith("$");
  return (
    <>
      {multiline ? <TextArea {...props} rows={1} /> : <Input {...props} type={masked ? "password" : "text"} />}
      {suggestions.length > 0 && <IconButton icon={ListPlus} label={`Choose ${label}`} onClick={pick} />}
    </>
  );
}
