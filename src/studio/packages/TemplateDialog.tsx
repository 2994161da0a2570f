import { type ReactNode, useState } from "react";
import type { Kind } from "../../engine/packages/kinds.ts";
import type { Template } from "../../engine/workspace/package-templates.ts";
import { useEngine } from "../session/engine.ts";
import { perform } from "../session/perform.ts";
import { foldersAbove, openFile, useScreen } from "../state/screen.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { closeDialog } from "../ui/dialogs.ts";
import { Field, Input, Select } from "../ui/Field.tsx";
import { refusalOf } from "../ui/prompt.tsx";
import { Callout } from "../ui/Status.tsx";
import { useSubject } from "../views/view.ts";
import { createFrom } from "./actions.tsx";
import { moveAnswersInto } from "./answers.ts";

const KINDS: Record<Kind, string> = {
  input: "A slot that runs before the model.",
  output: "A slot that runs on the model's reply.",
  bootstrap: "A slot that runs when a session starts.",
  tool: "Something that the model can call.",
  skill: "Instructions that the model can look up.",
  lib: "Code that slots and tools share.",
  core: "A child core.",
  mcp: "An MCP server's manifest.",
  schedule: "A prompt that runs at set times.",
};

const PARENTS: Partial<Record<Template, Template>> = { recipe: "repository", component: "recipe" };

export default function TemplateDialog(props: { template: Template; parent?: string }): ReactNode {
  const { template } = props;
  const [name, setName] = useState("");
  const [kind, setKind] = useState<Kind>("input");
  const [chosen, setChosen] = useState(props.parent);
  const [error, setError] = useState<string>();
  const subject = useSubject(useScreen(({ open }) => open));
  const documents = useEngine("documents", undefined);
  const catalog = useEngine("packageCatalog", {});
  const nesting = useEngine("nestingFolder", template);
  if (!subject || !documents || !catalog) return null;

  const needed = PARENTS[template];
  const parents =
    needed === "recipe"
      ? catalog.map(({ file }) => file)
      : documents.filter(({ type }) => type === needed).map(({ path }) => path);
  const parent = [chosen, subject.path, subject.document?.path].find((each) => parents.includes(each!)) ?? parents[0];
  if (needed && parent === undefined) {
    return (
      <Dialog title={`New ${template}`}>
        <Callout tone="info" actions={<Button onClick={() => createFrom(needed)}>New {needed}</Button>}>
          A {template} belongs to a {needed}, and this workspace has none.
        </Callout>
      </Dialog>
    );
  }

  const submit = async (): Promise<void> => {
    const request = { template, name: name.trim(), parent: parent ?? "", kind };
    const { open } = useScreen.getState();
    const plan = await perform("createFromTemplate", request, { quiet: true, announce: `Created ${request.name}.` });
    setError(refusalOf(plan));
    if (plan.changes.length === 0) return;
    closeDialog();
    if (nesting !== undefined) {
      moveAnswersInto(nesting);
      if (open !== undefined) openFile(`${nesting}/${open}`);
    }
    // A core that is made while a recipe is open is made for that recipe.
    if (template === "core" && subject.role === "recipe") useScreen.setState({ core: foldersAbove(plan.file).at(-1) });
    else openFile(plan.file);
  };
  const footer = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button type="submit" look="primary" disabled={name.trim() === ""}>
        Create
      </Button>
    </>
  );
  return (
    <Dialog title={`New ${template}`} footer={footer} onSubmit={() => void submit()}>
      <Field label="Name" hint="Letters, digits, _ . and -" error={error}>
        {(control) => <Input {...control} value={name} onChange={({ target }) => setName(target.value)} />}
      </Field>
      {nesting !== undefined && (
        <Callout tone="info">
          To make room beside them, the files of this workspace will move into <code>{nesting}/</code>.
        </Callout>
      )}
      {template === "component" && (
        <Field label="Kind" hint={KINDS[kind]}>
          {(control) => (
            <Select {...control} value={kind} onChange={({ target }) => setKind(target.value as Kind)}>
              {Object.keys(KINDS).map((each) => (
                <option key={each}>{each}</option>
              ))}
            </Select>
          )}
        </Field>
      )}
      {needed && (
        <Field label={`In the ${needed}`}>
          {(control) => (
            <Select {...control} value={parent} onChange={({ target }) => setChosen(target.value)}>
              {parents.map((path) => (
                <option key={path} value={path}>
                  {path || "The top folder"}
                </option>
              ))}
            </Select>
          )}
        </Field>
      )}
    </Dialog>
  );
}
