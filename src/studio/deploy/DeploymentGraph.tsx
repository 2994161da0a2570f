import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import type { Focus } from "../../engine/deploy/views/focus.ts";
import type { DrawnNode } from "../../engine/graph/drawing.ts";
import { useGraphState } from "../graph/graph-state.ts";
import { GraphView } from "../graph/GraphView.tsx";
import { ask, useEngine } from "../session/engine.ts";
import { Button } from "../ui/Button.tsx";
import { useLastGood } from "../views/last-good.ts";
import type { ViewProps } from "../views/view.ts";
import { BuildOrder } from "./BuildOrder.tsx";
import { useFocus } from "./focus.ts";
import { Unreadable } from "./listing.tsx";
import { deploymentOf, revealIn, StackSwitcher } from "./stack.tsx";

export default function DeploymentGraph({ subject }: ViewProps): ReactNode {
  const [focus, setFocus] = useFocus(subject);
  return <Picture key={JSON.stringify([focus.agent])} subject={subject} focus={focus} setFocus={setFocus} />;
}

interface PictureProps extends ViewProps {
  readonly focus: Focus;
  readonly setFocus: (focus: Focus) => void;
}

function Picture({ subject, focus: { agent, id: selected }, setFocus }: PictureProps): ReactNode {
  const deployment = deploymentOf(subject);
  const { layers } = deployment;
  const state = useGraphState();
  const answer = useEngine("deploymentPicture", { layers, agent, request: state.request });
  const picture = useLastGood(answer?.picture);
  if (!answer) return null;

  const leave = (): void => {
    setFocus({ id: `agent:${agent}` });
    if (subject.role === "included") revealIn(deployment, { file: deployment.path });
  };
  const back = agent !== undefined && (
    <Button icon={ArrowLeft} look="quiet" onClick={leave}>
      Resources
    </Button>
  );
  if (!picture) return <Unreadable actions={back} />;
  const open = async ({ category, label, at }: DrawnNode): Promise<void> => {
    const place = category === "agent" ? await ask("agentGraphPlace", { layers, agent: label }) : undefined;
    if (place) setFocus({ agent: label });
    revealIn(deployment, place ?? at, !place);
  };
  return (
    <>
      <GraphView
        name={agent ?? "deployment"}
        drawing={picture.drawing}
        state={state}
        stale={!answer.picture}
        lights={agent === undefined ? "all" : "neighbours"}
        selected={selected}
        onSelect={(id, item) => {
          setFocus({ agent, id });
          if (item?.at) revealIn(deployment, item.at);
        }}
        onOpen={(node) => void open(node)}
        tools={
          <>
            {back}
            {agent === undefined ? <StackSwitcher subject={subject} /> : <h3>{agent}</h3>}
          </>
        }
      />
      {agent === undefined && (
        <BuildOrder
          picture={picture}
          selected={selected}
          onSelect={(id, at) => {
            setFocus({ id });
            revealIn(deployment, at);
          }}
        />
      )}
    </>
  );
}
