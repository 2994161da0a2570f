import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { EnvironmentPolicy } from "../../engine/spec/policy.ts";
import { useEngine } from "../session/engine.ts";
import { perform } from "../session/perform.ts";
import { reveal } from "../state/cursor.ts";
import { IconButton, LinkButton } from "../ui/Button.tsx";
import { Switch } from "../ui/Field.tsx";
import { Muted, Page, Section } from "../ui/Layout.tsx";
import { promptFor, refusalOf } from "../ui/prompt.tsx";
import type { ViewProps } from "../views/view.ts";
import css from "./spec.module.css";

const LISTS: readonly { list: keyof EnvironmentPolicy; title: string; adding?: string; empty?: string }[] = [
  { list: "interpolate", title: "Fields that take placeholders" },
  {
    list: "interpolation_names",
    title: "Variables for placeholders",
    adding: "Allow a variable for placeholders",
    empty: "Each ${NAME} in a field that is switched on appears here.",
  },
  {
    list: "secret_names",
    title: "Variables for the key",
    adding: "Allow a variable for the key",
    empty: "The variable that api_key.env names appears here.",
  },
];

export default function PolicyView({ subject: { path } }: ViewProps): ReactNode {
  const report = useEngine("specPolicy", { path });
  if (!report) return null;
  const { file, policy, usable } = report;
  const promptForVariable = (list: keyof EnvironmentPolicy, title: string): void =>
    promptFor({
      title,
      label: "Variable",
      hint: "Its name, never its value.",
      confirm: "Allow",
      onAnswer: async (name) =>
        refusalOf(await perform("permit", { path, list, name, allowed: true }, { quiet: true })),
    });
  return (
    <Page>
      <Muted>
        The spec can read only what is switched on here.{" "}
        {policy ? (
          <>
            The policy is kept in <LinkButton onClick={() => void reveal({ file })}>{file}</LinkButton>.
          </>
        ) : (
          `It has no policy yet: the first switch starts one in ${file}.`
        )}
      </Muted>
      {LISTS.map(({ list, title, adding, empty }) => {
        const allowed: readonly string[] = policy?.[list] ?? [];
        const names = [...new Set([...usable[list], ...allowed])];
        return (
          <Section
            key={list}
            title={title}
            actions={
              adding && <IconButton icon={Plus} label={adding} onClick={() => promptForVariable(list, adding)} />
            }
          >
            <div className={css.list} role="group" aria-label={title}>
              {names.map((name) => (
                <Switch
                  key={name}
                  checked={allowed.includes(name)}
                  onChange={({ target }) => void perform("permit", { path, list, name, allowed: target.checked })}
                >
                  <code>{name}</code>
                  {!usable[list].includes(name) && <Muted>not used</Muted>}
                </Switch>
              ))}
              {names.length === 0 && <Muted>{empty}</Muted>}
            </div>
          </Section>
        );
      })}
    </Page>
  );
}
