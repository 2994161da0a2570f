import { Anchor, CopyPlus, LogIn, type LucideIcon, Pencil, Plus, Trash2, Unlink, Workflow } from "lucide-react";
import type { EntryRef } from "../../../engine/deploy/authoring/resources.ts";
import type { Selection } from "../../../engine/deploy/authoring/selection.ts";
import type { Focus } from "../../../engine/deploy/views/focus.ts";
import type { Span } from "../../../engine/text/span.ts";
import { ask } from "../../session/engine.ts";
import { perform } from "../../session/perform.ts";
import { showDialog } from "../../ui/dialogs.ts";
import { lazy } from "../../ui/lazy.tsx";
import { promptFor, refusalOf } from "../../ui/prompt.tsx";
import { setFocus } from "../focus.ts";
import type { Author } from "./author.ts";
import { showPalette } from "./Palette.tsx";

const DeleteDialog = lazy(() => import("./DeleteDialog.tsx"));

/** Something to do with the selection. */
export interface Action {
  readonly title: string;
  readonly icon: LucideIcon;
  /** An action without a key shows its title. `d` goes with Ctrl or ⌘. */
  readonly key?: "F2" | "Delete" | "d";
  readonly run: () => unknown;
}

export function actionsOf(
  author: Author,
  agent: string | undefined,
  selection: Selection,
  openGraph: (agent: string) => void,
): Action[] {
  const { act } = author;
  const removal = (title: string, icon: LucideIcon, gesture: Parameters<Author["act"]>[0], then: Focus): Action => ({
    title,
    icon,
    key: "Delete",
    run: async () => (await act(gesture)).changes.length > 0 && author.arriveAt(then),
  });
  const rename = (name: string, at: Span, focusOf: (name: string) => Focus): Action => ({
    title: "Rename",
    icon: Pencil,
    key: "F2",
    run: () => promptForRename(author, name, at, focusOf),
  });
  const { node } = selection;
  switch (selection.is) {
    case "missing":
      return [
        { title: "Create it", icon: Plus, run: () => showPalette(author, { name: selection.name, only: "resource" }) },
      ];
    case "dep":
      return [removal("Disconnect", Unlink, { op: "disconnect", port: selection.port }, { id: node })];
    case "edge":
      return [removal("Delete", Trash2, { op: "unlink", agent: agent!, edge: selection.id }, { agent, id: node })];
    case "step": {
      const step = { agent: agent!, id: node };
      return [
        ...(selection.isEntry
          ? []
          : [{ title: "Make it the entry", icon: LogIn, run: () => act({ op: "set-entry", ...step }) }]),
        rename(node, selection.at, (id) => ({ agent, id })),
        { title: "Duplicate", icon: CopyPlus, key: "d", run: () => act({ op: "duplicate-step", ...step }) },
        removal("Delete", Trash2, { op: "delete-step", ...step }, { agent }),
      ];
    }
    case "entry": {
      const { entry, at, hasGraph } = selection;
      const addHook = (): unknown => showPalette(author, { agent: entry.name, only: "hook" });
      return [
        ...(hasGraph ? [{ title: "Open its graph", icon: Workflow, run: () => openGraph(entry.name) }] : []),
        ...(entry.section === "agents" ? [{ title: "Add a hook", icon: Anchor, run: addHook }] : []),
        rename(entry.name, at, (name) => ({ id: node.slice(0, node.indexOf(":") + 1) + name })),
        { title: "Duplicate", icon: CopyPlus, key: "d", run: () => act({ op: "duplicate", entry }) },
        { title: "Delete", icon: Trash2, key: "Delete", run: () => deleteEntry(author, entry) },
      ];
    }
  }
}

function promptForRename(author: Author, initial: string, at: Span, focusOf: (name: string) => Focus): void {
  promptFor({
    title: `Rename ${initial}`,
    label: "Name",
    initial,
    hint: "What refers to it follows, in every layer and file.",
    confirm: "Rename",
    async onAnswer(name) {
      const plan = await perform("renameSymbol", { at, name }, { quiet: true });
      if (plan.changes.length > 0) author.arriveAt(focusOf(name));
      return refusalOf(plan);
    },
  });
}

/** Asks first if anything refers to the entry. */
async function deleteEntry({ act, layers, deployment }: Author, entry: EntryRef): Promise<void> {
  const run = async (withReferences: boolean): Promise<void> => {
    const { changes } = await act({ op: "delete", entry, withReferences }, { announce: `Deleted ${entry.name}.` });
    if (changes.length > 0) setFocus(deployment.path, {});
  };
  const deletion = await ask("deletion", { layers, entry });
  if (!deletion || deletion.total === 0) return run(false);
  showDialog(
    <DeleteDialog name={entry.name} deployment={deployment} deletion={deletion} onDelete={(all) => void run(all)} />,
  );
}
