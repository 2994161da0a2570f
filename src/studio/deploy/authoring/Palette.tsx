import { type ReactNode, useState } from "react";
import type { Gesture } from "../../../engine/deploy/authoring/gestures.ts";
import type { PaletteEntry } from "../../../engine/deploy/authoring/palette.ts";
import type { Port } from "../../../engine/deploy/authoring/ports.ts";
import { lookOf } from "../../graph/looks.ts";
import { ask } from "../../session/engine.ts";
import { showDialog } from "../../ui/dialogs.ts";
import { notify } from "../../ui/notices.ts";
import { Picker } from "../../ui/Picker.ts";
import type { Choice } from "../../ui/PickerDialog.tsx";
import { promptFor, refusalOf } from "../../ui/prompt.tsx";
import type { Author } from "./author.ts";

interface Wanted {
  /** The dep that the new resource is for. */
  readonly port?: Port;
  /** The name of a resource that is missing. */
  readonly name?: string;
  /** The agent that a hook would join. */
  readonly agent?: string;
  readonly only?: PaletteEntry["makes"];
}

/** Matches words as they are: a fuzzy search finds nearly anything in a sentence. Names count before descriptions. */
function Palette({ title, choices }: { title: string; choices: readonly Choice[] }): ReactNode {
  const [words, setWords] = useState<string[]>([]);
  const holds = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const named = choices.filter(({ label }) => holds(label));
  const described = choices.filter(
    ({ label, detail, hint }) => !holds(label) && holds(`${label} ${detail} ${hint ?? ""}`),
  );
  return (
    <Picker
      title={title}
      placeholder="Search the kinds"
      choices={[...named, ...described]}
      onSearch={(search) => setWords(search.toLowerCase().split(/\s+/))}
    />
  );
}

function promptForName(author: Author, what: string, initial: string, gesture: (name: string) => Gesture): void {
  promptFor({
    title: `New ${what}`,
    label: "Name",
    initial,
    confirm: "Add",
    onAnswer: async (name) => refusalOf(await author.act(gesture(name), { quiet: true })),
  });
}

/** Offers the kinds of resource, agent and hook. Where only one fits a dep, it goes straight on to the name. */
export async function showPalette(author: Author, { port, name: missing, agent, only }: Wanted = {}): Promise<void> {
  const entries = await ask("palette", { layers: author.layers, type: port?.type });
  const choices = entries
    .filter(({ makes }) => (only ?? makes) === makes && (makes !== "hook" || agent !== undefined))
    .map(({ kind, impl, makes, doc, category, name: usual }): Choice => {
      const [pair, ref] = [impl ? `${kind}/${impl}` : kind, { kind, impl }];
      const named = (name: string): Gesture =>
        makes === "agent" ? { op: "add-agent", kind: ref, name } : { op: "add-resource", kind: ref, name, port };
      return {
        id: pair,
        label: pair,
        detail: doc,
        hint: makes === "resource" ? undefined : makes,
        icon: lookOf(category).icon,
        choose() {
          if (makes === "hook") void author.act({ op: "add-hook", kind: ref, agent: agent! });
          else promptForName(author, pair, missing ?? usual, named);
        },
      };
    });
  if (port && choices.length === 1) choices[0]!.choose();
  else if (port && choices.length === 0)
    notify(`No known kind provides ${port.type}. Declare yours under kinds in drydock.yaml.`, { tone: "error" });
  else
    showDialog(<Palette title={port ? `New resource for ${port.label}` : "Add to the deployment"} choices={choices} />);
}

/** `after` is the node that the new one follows. */
export async function showStepPalette(author: Author, agent: string, after?: string): Promise<void> {
  const choices = (await ask("stepTypes", { layers: author.layers, agent })).map(
    ({ type, doc, id: usual }): Choice => ({
      id: type,
      label: type,
      detail: doc,
      icon: lookOf(type).icon,
      choose: () => promptForName(author, `${type} node`, usual, (id) => ({ op: "add-step", agent, type, id, after })),
    }),
  );
  showDialog(<Palette title="Add a node" choices={choices} />);
}
