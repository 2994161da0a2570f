import type { FormField } from "../../engine/schema/form.ts";
import type { YamlChange } from "../../engine/yaml/change.ts";
import { promptFor, refusalOf } from "../ui/prompt.tsx";
import type { FormHandlers } from "./form-context.ts";

/** Asks for a name that no entry of `parent` has, and makes the change that goes with it. */
export function promptForName(
  parent: FormField,
  { onChange }: FormHandlers,
  change: (name: string) => YamlChange,
  renamed?: FormField,
): void {
  promptFor({
    title: renamed ? `Rename ${renamed.label}` : `Add to ${parent.label || "the document"}`,
    label: "Name",
    initial: renamed?.label,
    confirm: renamed ? "Rename" : "Add",
    async onAnswer(name) {
      if (name === renamed?.label) return undefined;
      if (parent.children.some(({ label, at }) => at && label === name)) return "This name is taken. Choose another.";
      return refusalOf(await onChange([change(name)], renamed ?? parent));
    },
  });
}
