import { Pin, PinOff } from "lucide-react";
import type { ReactNode } from "react";
import { setPinned, showView, useScreen } from "../state/screen.ts";
import PickerDialog from "../ui/PickerDialog.tsx";
import { unpinned, viewOf } from "../views/arrange.ts";
import { VIEWS } from "../views/registry.ts";
import { useSubject } from "../views/view.ts";
import { type KeyedCommand, shortcutLabel } from "./command.ts";
import { COMMANDS } from "./registry.ts";

export default function CommandPalette(): ReactNode {
  const subject = useSubject(useScreen(({ open }) => open));
  const pins = useScreen((screen) => screen.pins);
  const views = VIEWS.filter((view) => subject && view.appliesTo(subject));
  const viewCommands: KeyedCommand[] = [
    ...views.map(({ id, region, icon }) => ({ title: `Show view: ${region}`, icon, run: () => showView(id) })),
    ...unpinned(views, pins).map(({ id, region }) => ({
      title: `Pin view: ${region}`,
      icon: Pin,
      run: () => setPinned({ view: id, path: subject!.path }, true),
    })),
    ...pins.map((pin) => ({
      title: `Unpin view: ${viewOf(pin)?.region}`,
      icon: PinOff,
      run: () => setPinned(pin, false),
    })),
  ];
  const choices = [...COMMANDS, ...viewCommands].map(({ title, icon, key, run }) => ({
    id: title,
    label: title,
    icon,
    hint: key && shortcutLabel(key),
    choose: run,
  }));
  return <PickerDialog title="Command palette" placeholder="Type a command" choices={choices} />;
}
