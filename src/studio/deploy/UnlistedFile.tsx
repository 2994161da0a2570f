import { Bot, FileQuestionMark, Layers, Network } from "lucide-react";
import type { ReactNode } from "react";
import { useEngine } from "../session/engine.ts";
import { perform } from "../session/perform.ts";
import { Button } from "../ui/Button.tsx";
import { showDialog } from "../ui/dialogs.ts";
import { Picker } from "../ui/Picker.ts";
import { EmptyState } from "../ui/Status.tsx";
import type { ViewProps } from "../views/view.ts";
import { changeStack, promptForStack } from "./stack-actions.tsx";

/** For a YAML or JSON file that belongs to no document: lets the user say what it is. */
export default function UnlistedFile({ subject: { path, role } }: ViewProps): ReactNode {
  const stacks = useEngine("documents", undefined)?.filter((each) => each.type === "deployment") ?? [];
  const choices = stacks.map((stack) => ({
    id: `${stack.name ?? ""} ${stack.path}`,
    label: stack.name ?? stack.path,
    detail: stack.name === undefined ? "becomes a stack" : stack.layers.join(", "),
    icon: Layers,
    choose: () => void changeStack(stack, { op: "add", layer: path }),
  }));
  const isLayer = role === "loose-layer";
  return (
    <EmptyState
      icon={isLayer ? Layers : FileQuestionMark}
      title={isLayer ? "This layer is in no stack" : "What is this file?"}
      actions={
        <>
          {choices.length > 0 && (
            <Button
              icon={Layers}
              look={isLayer ? "primary" : "plain"}
              onClick={() =>
                showDialog(<Picker title="Add to a stack" placeholder="Search for a stack" choices={choices} />)
              }
            >
              Add to a stack
            </Button>
          )}
          <Button icon={Network} onClick={() => promptForStack({ layers: [path] }, "copy")}>
            It is a deployment
          </Button>
          {!isLayer && (
            <Button icon={Bot} onClick={() => void perform("listAsSpec", { path })}>
              It is an agent spec
            </Button>
          )}
        </>
      }
    >
      {isLayer
        ? "It has no version, so it is checked only on top of a deployment."
        : "Drydock takes it for plain text, and does not check it."}{" "}
      Your answer is written to drydock.yaml.
    </EmptyState>
  );
}
