import type { ReactNode } from "react";
import { showView, useScreen } from "../state/screen.ts";
import { Picker } from "../ui/Picker.tsx";
import { VIEWS } from "../views/registry.ts";
import { useSubject } from "../views/view.ts";
import { type Command, shortcutLabel } from "./command.ts";
import { COMMANDS } from "./registry.ts";

export default function CommandPalette(): ReactNode {
  const subject = useSubject(useScreen(({ open }) => open));
  const viewCommands = VIEWS.filter((view) => subject && view.appliesTo(subject)).map(
    ({ id, region, icon }): Command => ({ title: `Show view: ${region}`, icon, run: () => showView(id) }),
  );
  const choices = [...COMMANDS, ...viewCommands].map(({ title, icon, key, run }) => ({
    id: title,
    label: title,
    icon,
    hint: key && shortcutLabel(key),
    choose: run,
  }));
  return <Picker title="Command palette" placeholder="Type a command" choices={choices} />;
}
