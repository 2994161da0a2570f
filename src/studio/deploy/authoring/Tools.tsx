import { Plus, SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { shortcutLabel } from "../../commands/command.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { Select } from "../../ui/Field.tsx";
import type { Action } from "./actions.tsx";
import { useAuthoring } from "./author.ts";

interface ToolsProps {
  readonly layers: readonly string[];
  readonly disabled: boolean;
  readonly onAdd: () => void;
}

export function Tools({ layers, disabled, onAdd }: ToolsProps): ReactNode {
  const { layer, inspecting } = useAuthoring();
  return (
    <>
      <Button icon={Plus} disabled={disabled} onClick={onAdd}>
        Add
      </Button>
      <Button
        icon={SlidersHorizontal}
        aria-pressed={inspecting}
        onClick={() => useAuthoring.setState({ inspecting: !inspecting })}
      >
        Inspector
      </Button>
      {layers.length > 1 && (
        <Select
          aria-label="Layer that receives edits"
          title="Layer that receives edits"
          value={layers.find((each) => each === layer) ?? ""}
          onChange={({ target }) => useAuthoring.setState({ layer: target.value || undefined })}
        >
          <option value="">Edit where written</option>
          {[...new Set(layers)].map((each) => (
            <option key={each} value={each}>
              Edit in {each}
            </option>
          ))}
        </Select>
      )}
    </>
  );
}

export function ActionBar({ actions }: { actions: readonly Action[] }): ReactNode {
  return actions.map(({ title, icon, key, run }) =>
    key ? (
      <IconButton
        key={title}
        icon={icon}
        label={title}
        title={`${title} (${key === "d" ? shortcutLabel(key) : key})`}
        onClick={() => void run()}
      />
    ) : (
      <Button key={title} icon={icon} look="quiet" onClick={() => void run()}>
        {title}
      </Button>
    ),
  );
}
