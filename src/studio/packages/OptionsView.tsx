import { Download, Plus, RefreshCw, SquareTerminal, Trash2 } from "lucide-react";
import { type ReactNode, useId } from "react";
import type { PackageListing } from "../../engine/packages/recipes/listing.ts";
import type { FilledForm } from "../../engine/workspace/package-change.ts";
import type { ChangePreview, RecipeForm } from "../../worker/engine/queries/packages-recipe.ts";
import { useWritable } from "../session/session.ts";
import { baseName, useScreen } from "../state/screen.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { showDialog } from "../ui/dialogs.ts";
import { Select } from "../ui/Field.tsx";
import { Muted, Page, Spacer, Toolbar } from "../ui/Layout.tsx";
import { Badge, Callout } from "../ui/Status.tsx";
import type { ViewProps } from "../views/view.ts";
import { changePackage, createFrom, previewChange } from "./actions.tsx";
import { answerTo, setAnswer } from "./answers.ts";
import { CommandsDialog } from "./CommandsDialog.tsx";
import { OptionRow } from "./OptionRow.tsx";
import { usePreview, useRecipe } from "./use-recipe.ts";
import css from "./options.module.css";

export default function OptionsView({ subject: { path } }: ViewProps): ReactNode {
  const { filled, form } = useRecipe(path);
  const preview = usePreview(filled);
  if (!form) return null;
  const { options } = form.listing;
  const recorded = new Map(form.installed?.answers);
  const errors = new Map(preview?.optionErrors.map(({ option, diagnostic }) => [option, diagnostic.message]));
  return (
    <>
      <Page>
        <div className={css.form}>
          <About listing={form.listing} />
          {!options && <Muted>The form appears once the recipe can be read. Problems says what is wrong.</Muted>}
          {options?.length === 0 && <Muted>This package asks no questions.</Muted>}
          {options?.map((option, index) => (
            <OptionRow
              key={`${index} ${option.id}`}
              option={option}
              answer={answerTo(filled, option)}
              recorded={recorded.get(option.id)}
              error={errors.get(option.id)}
              onAnswer={(value) => setAnswer(path, option, value)}
            />
          ))}
        </div>
      </Page>
      <Actions form={form} filled={filled} preview={preview} />
    </>
  );
}

function About({
  listing: { name, summary, capabilities, manualDependencies },
}: {
  listing: PackageListing;
}): ReactNode {
  return (
    <div className={css.about}>
      <p>
        <b>{name}</b> <Muted>{summary}</Muted>
      </p>
      {capabilities.length > 0 && (
        <p className={css.capabilities}>
          <Muted>Capabilities</Muted>
          {capabilities.map((capability, index) => (
            <code key={index}>{capability}</code>
          ))}
        </p>
      )}
      {manualDependencies.length > 0 && (
        <Callout tone="warning">To set up yourself: {manualDependencies.join("; ")}</Callout>
      )}
    </div>
  );
}

interface ActionsProps {
  readonly form: RecipeForm;
  readonly filled: FilledForm;
  readonly preview: ChangePreview | undefined;
}

function Actions({ form: { listing, cores, core, installed }, filled, preview }: ActionsProps): ReactNode {
  const writable = useWritable();
  const coreId = useId();
  const verb = installed ? (installed.outdated ? "Update" : "Reconfigure") : "Install";
  const apply = (): void => {
    // From here on the choice is fixed, whatever cores the package brings.
    useScreen.setState({ core });
    void changePackage(verb, listing.ref, { action: "configure", ...filled, core });
  };
  const isSettled = installed && !preview?.refused && preview?.changes.files.length === 0;
  const names = cores.map(baseName);
  return (
    <Toolbar>
      {core === undefined ? (
        <>
          <Button icon={Plus} disabled={!writable} onClick={() => createFrom("core")}>
            Create a core
          </Button>
          <Muted>Tried on an empty one.</Muted>
        </>
      ) : (
        <>
          <label htmlFor={coreId}>
            <Muted>Core</Muted>
          </label>
          <Select id={coreId} value={core} onChange={({ target }) => useScreen.setState({ core: target.value })}>
            {cores.map((path, index) => (
              <option key={path} value={path}>
                {(new Set(names).size < names.length ? path : names[index]) || "The top folder"}
              </option>
            ))}
          </Select>
        </>
      )}
      {preview?.broken ? (
        <Badge tone="warning">Recipe has errors</Badge>
      ) : installed ? (
        <Badge tone={installed.drifted ? "warning" : "success"}>{installed.drifted ? "Drifted" : "Installed"}</Badge>
      ) : (
        preview?.refused && <Badge tone="error">Blocked</Badge>
      )}
      <Spacer />
      {core !== undefined &&
        (installed ? (
          <IconButton
            icon={Trash2}
            label="Uninstall"
            disabled={!writable}
            onClick={() => previewChange({ action: "uninstall", core, installed })}
          />
        ) : (
          <IconButton
            icon={SquareTerminal}
            label="Copy as command"
            onClick={() => showDialog(<CommandsDialog filled={filled} />)}
          />
        ))}
      <Button
        look="primary"
        icon={installed ? RefreshCw : Download}
        disabled={!writable || core === undefined}
        // Not `disabled`, which would drop the keyboard just after an install.
        aria-disabled={isSettled}
        onClick={isSettled ? undefined : apply}
      >
        {verb}
      </Button>
    </Toolbar>
  );
}
