import { FilePlus, FileText } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { StackGesture, StackRef } from "../../engine/deploy/authoring/stacks.ts";
import { useEngine } from "../session/engine.ts";
import { perform } from "../session/perform.ts";
import { revealRange } from "../state/cursor.ts";
import { foldersAbove, useScreen } from "../state/screen.ts";
import { Picker } from "../ui/Picker.ts";
import { promptFor, refusalOf } from "../ui/prompt.tsx";

/** Gives the reason if it is refused. The views then show the stack that was changed. */
export async function changeStack(
  stack: StackRef,
  gesture: StackGesture,
  options?: Parameters<typeof perform>[2],
): Promise<string | undefined> {
  const plan = await perform("changeStack", { stack, gesture }, options);
  if (plan.changes.length > 0) useScreen.setState({ stack: plan.stack });
  return refusalOf(plan);
}

export function promptForStack(stack: StackRef, op: "copy" | "rename"): void {
  promptFor({
    title: op === "copy" ? "New stack" : "Rename the stack",
    label: "Name",
    initial: op === "copy" ? "" : stack.name,
    hint: op === "copy" ? `Such as dev or prod. It starts with ${stack.layers.join(", ")}.` : undefined,
    confirm: op === "copy" ? "Create" : "Rename",
    onAnswer: (name) => changeStack(stack, { op, name }, { quiet: true }),
  });
}

export function promptForEmbed(stack: StackRef, current: string | undefined): void {
  promptFor({
    title: "Embed folder",
    label: "Folder",
    initial: current ?? ".",
    hint: "What the application compiles in, and {embed: …} reads. Write it from the folder of drydock.yaml.",
    confirm: "Set",
    onAnswer: async (folder) => refusalOf(await perform("setEmbed", { stack, folder }, { quiet: true })),
  });
}

function promptForLayer(stack: StackRef): void {
  const folder = foldersAbove(stack.layers[0]!).at(-1);
  promptFor({
    title: "New layer",
    label: "Path",
    initial: folder === undefined ? "" : `${folder}/`,
    hint: "Such as prod.yaml. It holds only what it overrides.",
    confirm: "Create",
    async onAnswer(path) {
      const refusal =
        refusalOf(await perform("createFile", { path, text: "" }, { quiet: true })) ??
        (await changeStack(stack, { op: "add", layer: path }, { quiet: true }));
      if (!refusal) revealRange(path, undefined, false);
      return refusal;
    },
  });
}

export function LayerPicker({ stack }: { stack: StackRef }): ReactNode {
  const [search, setSearch] = useState("");
  const paths = useEngine("layerCandidates", { layers: stack.layers, search });
  const choices = paths?.map((layer) => ({
    id: layer,
    label: layer,
    icon: FileText,
    choose: () => void changeStack(stack, { op: "add", layer }),
  }));
  const fresh = { id: "/new", label: "A new file…", icon: FilePlus, choose: () => promptForLayer(stack) };
  return (
    <Picker
      title="Add a layer"
      placeholder="Search for a file"
      choices={choices ? [...choices, fresh] : []}
      onSearch={setSearch}
    />
  );
}
