import { RotateCcw } from "lucide-react";
import { type ChangeEvent, type ReactNode, useId } from "react";
import type { OptionField } from "../../engine/packages/recipes/listing.ts";
import type { OptionValue } from "../../engine/packages/recipes/options.ts";
import { IconButton } from "../ui/Button.tsx";
import { type ControlProps, Input, Select, Switch, TextArea } from "../ui/Field.tsx";
import { Muted } from "../ui/Layout.tsx";
import css from "./options.module.css";

const MAX_RADIOS = 6;

interface OptionRowProps {
  readonly option: OptionField;
  readonly answer: OptionValue | undefined;
  /** What the core was installed with, redacted. It counts while there is no answer. */
  readonly recorded: OptionValue | undefined;
  readonly error: string | undefined;
  readonly onAnswer: (value?: OptionValue) => void;
}

/** An answer never passes through the worker on its way to its control, so no refresh can disturb typing. */
export function OptionRow({ option, answer, recorded = null, error, onAnswer }: OptionRowProps): ReactNode {
  const id = useId();
  const { prompt, description, required, secret } = option;
  const keepsSecret = answer === undefined && recorded === "<redacted>";
  const given = answer === undefined && !keepsSecret ? recorded : (answer ?? null);
  const value = given ?? option.default;
  const isDefault = !keepsSecret && (given === null || (answer === undefined && given === option.default));
  const blank = keepsSecret ? "Kept as installed" : secret && option.hasDefault ? "The recipe's default" : "Unanswered";
  const control = { id, "aria-describedby": `${id}-notes`, "aria-invalid": Boolean(error), "aria-required": required };
  const Control = option.type === "bool" ? Toggle : option.type === "choice" ? Choices : Text;
  return (
    <div className={css.option}>
      <div className={css.prompt}>
        <label htmlFor={id}>{prompt}</label> {required && <small>required</small>}
      </div>
      <div className={css.control}>
        <Control option={option} value={value} blank={blank} control={control} onAnswer={onAnswer} />
        <div id={`${id}-notes`} className={css.notes}>
          {description && <p>{description}</p>}
          {error && <p data-error>{error}</p>}
        </div>
      </div>
      <span className={css.reset} hidden={isDefault}>
        <IconButton
          icon={RotateCcw}
          label="Reset to default"
          onClick={({ currentTarget }) => {
            onAnswer(recorded === null ? undefined : null);
            // The button is about to go, and the keyboard would be lost with it.
            currentTarget.closest(`.${css.option}`)!.querySelector<HTMLElement>("input, select, textarea")?.focus();
          }}
        />
      </span>
    </div>
  );
}

interface AnswerControlProps extends Pick<OptionRowProps, "option" | "onAnswer"> {
  readonly value: OptionValue;
  /** What a null value stands for. */
  readonly blank: string;
  readonly control: ControlProps;
}

function Toggle({ value, blank, control, onAnswer }: AnswerControlProps): ReactNode {
  return (
    <div className={css.toggle}>
      <Switch {...control} checked={value === true} onChange={({ target }) => onAnswer(target.checked)} />
      <Muted>{value === null ? blank : String(value)}</Muted>
    </div>
  );
}

function Choices({ option: { prompt, choices }, value, blank, control, onAnswer }: AnswerControlProps): ReactNode {
  const chosen = choices.find((choice) => choice.value === value);
  if (choices.length > MAX_RADIOS) {
    return (
      <>
        <Select {...control} value={chosen?.value ?? ""} onChange={({ target }) => onAnswer(target.value)}>
          {!chosen && <option value="">{blank}</option>}
          {choices.map((choice) => (
            <option key={choice.value} value={choice.value} title={choice.description}>
              {choice.value}
            </option>
          ))}
        </Select>
        {chosen?.description && <p className={css.notes}>{chosen.description}</p>}
      </>
    );
  }
  return (
    <div {...control} role="radiogroup" aria-label={prompt} className={css.choices}>
      {choices.map((choice, index) => (
        <div key={choice.value}>
          <label>
            <input
              type="radio"
              name={control.id}
              aria-describedby={`${control.id}-${index}`}
              checked={choice === chosen}
              onChange={() => onAnswer(choice.value)}
            />
            {choice.value}
          </label>
          <span id={`${control.id}-${index}`} className={css.notes}>
            {choice.description}
          </span>
        </div>
      ))}
    </div>
  );
}

function Text({ option, value, blank, control, onAnswer }: AnswerControlProps): ReactNode {
  const props = {
    ...control,
    value: String(value ?? ""),
    placeholder: value === null ? blank : "Empty text",
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => onAnswer(target.value),
  };
  if (option.secret) return <Input {...props} type="password" autoComplete="new-password" />;
  return String(option.default).includes("\n") ? <TextArea {...props} /> : <Input {...props} />;
}
