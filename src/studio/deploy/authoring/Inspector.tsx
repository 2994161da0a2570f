import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Port } from "../../../engine/deploy/authoring/ports.ts";
import type { Focus } from "../../../engine/deploy/views/focus.ts";
import type { Plan } from "../../../engine/files/plan.ts";
import type { YamlChange } from "../../../engine/yaml/change.ts";
import { SchemaForm } from "../../form/SchemaForm.tsx";
import { useEngine } from "../../session/engine.ts";
import { useWritable } from "../../session/session.ts";
import { IconButton } from "../../ui/Button.tsx";
import { Muted, Page, Section } from "../../ui/Layout.tsx";
import { useLastGood } from "../../views/last-good.ts";
import type { Author } from "./author.ts";
import { depConnector } from "./connectors.tsx";
import { suggestionsFor, withSources } from "./suggestions.ts";
import css from "./authoring.module.css";

export default function Inspector({ author, focus }: { author: Author; focus: Focus }): ReactNode {
  const answer = useEngine("inspection", { layers: author.layers, focus });
  const inspection = useLastGood(answer);
  const locked = !useWritable() || !answer;
  if (!inspection) return null;
  const { title, agent, parts, offers } = inspection;
  const edit = (changes: readonly YamlChange[]): Promise<Plan> =>
    author.act(agent === undefined ? { op: "edit", changes } : { op: "edit-graph", agent, changes });
  return (
    <section className={css.inspector} aria-label="Inspector">
      <h3>{title}</h3>
      <Page key={title}>
        {parts.map(({ title: heading, note, form, ports, removable }) => {
          const body = (
            <>
              {note && <Muted>{note}</Muted>}
              {ports.length > 0 && <Deps author={author} ports={ports} locked={locked} />}
              <SchemaForm
                form={form}
                disabled={locked}
                onChange={(changes, field) => edit(withSources(changes, field))}
                suggest={(field) => suggestionsFor(field, offers)}
              />
            </>
          );
          const remove = removable && (
            <IconButton
              icon={Trash2}
              label={`Remove the ${heading}`}
              disabled={locked}
              onClick={() => void edit([{ op: "remove", path: form.path }])}
            />
          );
          return (
            <div key={JSON.stringify(form.path)} className={css.part}>
              {heading ? (
                <Section title={heading} actions={remove}>
                  {body}
                </Section>
              ) : (
                body
              )}
            </div>
          );
        })}
      </Page>
    </section>
  );
}

function Deps({ author, ports, locked }: { author: Author; ports: readonly Port[]; locked: boolean }): ReactNode {
  return (
    <ul className={css.deps} aria-label="Deps">
      {ports.map((port, index) => {
        const { label, state, choose } = depConnector(author, port);
        return (
          <li key={index}>
            <button
              type="button"
              aria-label={port.target ? `${label}, now ${port.target}` : label}
              title={port.type}
              data-state={state}
              disabled={locked}
              onClick={choose}
            >
              {port.another ? `another ${port.key}` : port.key}
              {port.target && <b> → {port.target}</b>}
            </button>
          </li>
        );
      })}
    </ul>
  );
}
