import type { ReactNode } from "react";
import { ask, useEngine } from "../session/engine.ts";
import { createWorkspace } from "../session/open.ts";
import { closeDialog } from "../ui/dialogs.ts";
import css from "./overview.module.css";

async function openExample(id: string, name: string, open: string): Promise<void> {
  closeDialog();
  await createWorkspace(`${name} (example)`, await ask("exampleFiles", { id }), { open });
}

export function Examples(): ReactNode {
  const examples = useEngine("examples", undefined, { ignoresTyping: true });
  return (
    <ul className={css.examples}>
      {examples?.map(({ id, name, about, open }) => (
        <li key={id}>
          <button type="button" onClick={() => void openExample(id, name, open)}>
            <b>{name}</b>
            <span>{about}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
