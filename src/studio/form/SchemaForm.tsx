import { ChevronDown, ChevronRight, Pencil, Plus, TextCursorInput, X } from "lucide-react";
import { type ComponentProps, type ReactNode, useId, useRef, useState } from "react";
import type { FormField } from "../../engine/schema/form.ts";
import type { Json } from "../../engine/yaml/data.ts";
import { useWritable } from "../session/session.ts";
import { reveal } from "../state/cursor.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { Menu, MenuItem } from "../ui/Menu.tsx";
import { promptForName } from "./entries.ts";
import { FormContext, type FormHandlers, useForm } from "./form-context.ts";
import { Scalar } from "./Scalar.tsx";
import css from "./form.module.css";

interface SchemaFormProps extends FormHandlers {
  /** From `formOf`. */
  readonly form: FormField;
  /** As while the text is broken. */
  readonly disabled?: boolean;
}

const KINDS: readonly [string, Json][] = [
  ["text", ""],
  ["number", 0],
  ["switch", false],
  ["list", []],
  ["map", {}],
];
/** A group with more rows starts folded. */
const MAX_UNFOLDED = 30;

/** Edits a value in place. It keeps no copy: each field shows what the text says, and reports only its own change. */
export function SchemaForm({ form, disabled, ...handlers }: SchemaFormProps): ReactNode {
  const writable = useWritable();
  return (
    <FormContext value={handlers}>
      <fieldset key={JSON.stringify(form.path)} className={css.form} disabled={disabled === true || !writable}>
        {isGroup(form) ? (
          <>
            <Fault field={form} />
            <Children parent={form} />
          </>
        ) : (
          <Row field={form} />
        )}
      </fieldset>
    </FormContext>
  );
}

function isGroup({ type }: FormField): boolean {
  return type === "record" || type === "map" || type === "list";
}

interface RowProps {
  readonly field: FormField;
  readonly parent?: FormField;
  /** Takes the row off the form, if it is only there because the user asked for it. */
  readonly onRemove?: () => void;
}

function Children({ parent }: { parent: FormField }): ReactNode {
  const form = useForm();
  const element = useRef<HTMLDivElement>(null);
  // Rows that were asked for. Nothing is written until they are filled in.
  const [asked, setAsked] = useState<readonly string[]>([]);
  const { children, next, entries, path } = parent;
  const written = new Set(children.filter(({ at }) => at).map(({ label }) => label));
  if (asked.some((label) => written.has(label))) setAsked(asked.filter((label) => !written.has(label)));
  const isShown = ({ at, required, label }: FormField): boolean =>
    at !== undefined || required || asked.includes(label);
  const tucked = children.filter((child) => !isShown(child));
  const ask = ({ label }: FormField): void => {
    setAsked([...asked, label]);
    // After the menu, if there was one, has closed and given the keyboard back.
    requestAnimationFrame(() => setTimeout(() => focusRow(element.current, label)));
  };
  const addEntry = (value: Json): void =>
    promptForName(parent, form, (name) => ({ op: "set", path: [...path, name], value }));

  return (
    <div ref={element} className={css.children}>
      {[...children, ...(next ? [next] : [])].filter(isShown).map((field) => {
        const Component = isGroup(field) ? Group : Row;
        const forget = (): void => setAsked(asked.filter((label) => label !== field.label));
        return <Component key={field.label} field={field} parent={parent} onRemove={forget} />;
      })}
      <div className={css.add} data-add>
        {next && <Adder text="Add an item" to={parent} onClick={() => ask(next)} />}
        {tucked.length > 0 && (
          <Menu trigger={<Adder text="Add a field" to={parent} />}>
            {tucked.map((field) => (
              <MenuItem key={field.label} title={field.doc} hint={field.type} onSelect={() => ask(field)}>
                {field.label}
              </MenuItem>
            ))}
          </Menu>
        )}
        {entries?.blank !== undefined && (
          <Adder text="Add an entry" to={parent} onClick={() => addEntry(entries.blank!)} />
        )}
        {entries && entries.blank === undefined && (
          <Menu trigger={<Adder text="Add an entry" to={parent} />}>
            {KINDS.map(([kind, blank]) => (
              <MenuItem key={kind} onSelect={() => addEntry(blank)}>
                A {kind}
              </MenuItem>
            ))}
          </Menu>
        )}
      </div>
    </div>
  );
}

function Adder({ text, to, ...props }: ComponentProps<"button"> & { text: string; to: FormField }): ReactNode {
  return (
    <Button icon={Plus} look="quiet" aria-label={to.label ? `${text} to ${to.label}` : text} {...props}>
      {text}
    </Button>
  );
}

function focusRow(rows: Element | null, label: string): void {
  const row = [...(rows?.children ?? [])].find((each) => each.getAttribute("data-field") === label);
  row?.querySelector<HTMLElement>("input, textarea, select, [data-add] > button")?.focus();
}

function Row({ field, ...rest }: RowProps): ReactNode {
  const id = useId();
  const { label, doc, fault, required, place } = field;
  const control = {
    id,
    "aria-describedby": `${id}-notes`,
    "aria-invalid": fault?.severity === "error",
    "aria-required": required,
  };
  return (
    <div className={css.row} data-field={label} data-place={place}>
      <label htmlFor={id} title={doc}>
        {label}
      </label>
      <div className={css.control}>
        <Scalar field={field} control={control} />
      </div>
      <Actions field={field} {...rest} />
      <div id={`${id}-notes`} className={css.notes}>
        <Fault field={field} />
        {doc && <p hidden>{doc}</p>}
      </div>
    </div>
  );
}

function Group({ field, ...rest }: RowProps): ReactNode {
  const [open, setOpen] = useState(() => field.children.filter(({ at }) => at).length <= MAX_UNFOLDED);
  return (
    <div className={css.group} role="group" aria-label={field.label} data-field={field.label}>
      <div className={css.head}>
        <button type="button" aria-expanded={open} title={field.doc} onClick={() => setOpen(!open)}>
          {open ? <ChevronDown /> : <ChevronRight />}
          <span>{field.label}</span>
          {!open && hasError(field) && <small>has errors</small>}
        </button>
        <Actions field={field} {...rest} />
      </div>
      <Fault field={field} />
      {open && <Children parent={field} />}
    </div>
  );
}

function hasError({ fault, children }: FormField): boolean {
  return fault?.severity === "error" || children.some(hasError);
}

function Fault({ field: { fault } }: { field: FormField }): ReactNode {
  return (
    fault && (
      <p className={css.fault} data-tone={fault.severity}>
        {fault.message}
      </p>
    )
  );
}

function Actions({ field, parent, onRemove }: RowProps): ReactNode {
  const form = useForm();
  const { label, path, at, place, required } = field;
  const rename = (): void => promptForName(parent!, form, (name) => ({ op: "rename", path, name }), field);
  const remove = (): void => {
    onRemove?.();
    if (at) void form.onChange([{ op: "remove", path }], field);
  };
  return (
    <div className={css.actions}>
      {place === "entry" && <IconButton icon={Pencil} label={`Rename ${label}`} onClick={rename} />}
      {at && <IconButton icon={TextCursorInput} label={`Show ${label} in the text`} onClick={() => void reveal(at)} />}
      {parent && !required && <IconButton icon={X} label={`Remove ${label}`} onClick={remove} />}
    </div>
  );
}
