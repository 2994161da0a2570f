import { Network } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useGraphState } from "../graph/graph-state.ts";
import { GraphView } from "../graph/GraphView.tsx";
import { useEngine } from "../session/engine.ts";
import { reveal } from "../state/cursor.ts";
import { EmptyState } from "../ui/Status.tsx";
import { useLastGood } from "../views/last-good.ts";
import type { ViewProps } from "../views/view.ts";

export default function CapabilityView({ subject: { path } }: ViewProps): ReactNode {
  const state = useGraphState();
  const [selected, setSelected] = useState<string>();
  const answer = useEngine("capabilityGraph", { path, request: state.request });
  const shown = useLastGood(answer?.parses ? answer : undefined);
  if (!answer) return null;
  if (!shown?.drawing?.nodes.length) {
    return (
      <EmptyState icon={Network} title="No capabilities to draw">
        {!shown
          ? "Mend the errors that Problems lists, and the graph will appear."
          : shown.drawing
            ? "List some under capabilities in the spec. What they depend on comes along."
            : "Capabilities are resolved against a catalog. List those of your application under capabilities in drydock.yaml."}
      </EmptyState>
    );
  }
  return (
    <GraphView
      name="capabilities"
      drawing={shown.drawing}
      state={state}
      stale={!answer.parses}
      selected={selected}
      onSelect={(id, item) => {
        setSelected(id);
        if (item?.at?.file === path) void reveal(item.at, { focus: false });
      }}
      onOpen={({ at }) => void reveal(at)}
    />
  );
}
