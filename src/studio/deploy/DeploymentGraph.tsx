import { ArrowLeft, Network, Plus } from "lucide-react";
import { type KeyboardEvent, type ReactNode, type RefObject, useEffect, useRef, useState } from "react";
import type { Focus } from "../../engine/deploy/views/focus.ts";
import type { Drawing, DrawnNode } from "../../engine/graph/drawing.ts";
import type { DeploymentRef } from "../../engine/workspace/documents.ts";
import { keyOf } from "../commands/command.ts";
import { useGraphState } from "../graph/graph-state.ts";
import { GraphView } from "../graph/GraphView.tsx";
import { focusNode } from "../graph/keyboard.ts";
import { ask, useEngine } from "../session/engine.ts";
import { useWritable } from "../session/session.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { Button } from "../ui/Button.tsx";
import { lazy } from "../ui/lazy.tsx";
import { EmptyState } from "../ui/Status.tsx";
import { useLastGood } from "../views/last-good.ts";
import type { ViewProps } from "../views/view.ts";
import { actionsOf } from "./authoring/actions.tsx";
import { authorOf, useAuthoring } from "./authoring/author.ts";
import { showPalette, showStepPalette } from "./authoring/Palette.tsx";
import { ActionBar, Tools } from "./authoring/Tools.tsx";
import { BuildOrder } from "./BuildOrder.tsx";
import { useFocus } from "./focus.ts";
import { Unreadable } from "./listing.tsx";
import { revealIn, StackSwitcher } from "./stack.tsx";
import css from "./authoring/authoring.module.css";

const Inspector = lazy(() => import("./authoring/Inspector.tsx"));
const Ports = lazy(() => import("./authoring/Ports.tsx"));

export default function DeploymentGraph({ subject }: ViewProps): ReactNode {
  const [focus, setFocus] = useFocus(subject);
  return <Picture key={JSON.stringify([focus.agent])} subject={subject} focus={focus} setFocus={setFocus} />;
}

interface PictureProps extends ViewProps {
  readonly focus: Focus;
  readonly setFocus: (focus: Focus) => void;
}

/** The resources, or one agent's graph, with all that edits it. */
function Picture({ subject, focus, setFocus }: PictureProps): ReactNode {
  const { agent, id: selected } = focus;
  const author = authorOf(subject);
  const { deployment, layers } = author;
  const state = useGraphState();
  const answer = useEngine("deploymentPicture", { layers, agent, request: state.request });
  const picture = useLastGood(answer?.picture);
  const editable = useWritable() && answer?.picture !== undefined;
  const found = useEngine("deploymentSelection", { layers, focus }, { enabled: selected !== undefined });
  const selection = editable && found?.id === selected ? found?.selection : undefined;
  const inspecting = useAuthoring((authoring) => authoring.inspecting);
  const [targets, setTargets] = useState<ReadonlySet<string>>();
  const element = useArrival(deployment, picture?.drawing);
  if (!answer) return null;

  const leave = (): void => author.arriveAt({ id: `agent:${agent}` });
  const back = agent !== undefined && (
    <Button icon={ArrowLeft} look="quiet" onClick={leave}>
      Resources
    </Button>
  );
  if (!picture) return <Unreadable actions={back} />;
  const { drawing } = picture;

  const openGraph = async (name: string): Promise<boolean> => {
    const entry = await ask("agentEntry", { layers, agent: name });
    if (entry) author.arriveAt({ agent: name }, entry.id);
    return entry !== undefined;
  };
  const open = async ({ category, label }: DrawnNode): Promise<void> => {
    if (category !== "agent" || !(await openGraph(label))) useAuthoring.setState({ inspecting: true });
  };
  const add = (): void => {
    const chosen = selection?.is === "entry" && selection.entry.section === "agents" ? selection.entry.name : undefined;
    void (agent === undefined ? showPalette(author, { agent: chosen }) : showStepPalette(author, agent));
  };
  const actions = selection ? actionsOf(author, agent, selection, (name) => void openGraph(name)) : [];
  const onKeyDown = (event: KeyboardEvent): void => {
    // The keyboard may have moved on to a node that is not the selected one.
    const on =
      (event.target as Element).closest("svg[role=group]") &&
      (event.target as Element).closest<SVGElement>("[data-node], [data-edge], [data-draggable]");
    if (!on || (on.dataset.node ?? selection?.node) !== selection?.node) return;
    const key = keyOf(event.nativeEvent) ?? (event.key === "Backspace" ? "Delete" : event.key.length > 1 && event.key);
    const action = actions.find((each) => each.key === key);
    if (action) event.preventDefault();
    void action?.run();
  };
  const ported = drawing.nodes.find(({ id }) => id === selection?.node);

  return (
    <div ref={element} className={css.picture} onKeyDown={onKeyDown}>
      <GraphView
        name={agent ?? "deployment"}
        drawing={drawing}
        state={state}
        stale={!answer.picture}
        lights={agent === undefined ? "all" : "neighbours"}
        selected={selected}
        targets={targets}
        onSelect={(id, item) => {
          setFocus({ agent, id });
          if (item?.at) revealIn(deployment, item.at);
        }}
        onOpen={(node) => void open(node)}
        tools={
          <>
            {back}
            {agent === undefined ? <StackSwitcher subject={subject} /> : <h3>{agent}</h3>}
            <Tools layers={layers} disabled={!editable} onAdd={add} />
          </>
        }
        empty={
          <EmptyState
            icon={Network}
            title="An empty deployment"
            actions={
              <Button icon={Plus} look="primary" disabled={!editable} onClick={add}>
                Add a resource or an agent
              </Button>
            }
          >
            Start with an agent, then drag from the ports under it to make what it needs.
          </EmptyState>
        }
        overlay={actions.length > 0 && <ActionBar actions={actions} />}
        drawer={
          inspecting && (
            <Boundary>
              <Inspector author={author} focus={focus} />
            </Boundary>
          )
        }
      >
        {ported && selection && (
          <Ports
            node={ported}
            nodes={drawing.nodes}
            author={author}
            agent={agent}
            selection={selection}
            onTargets={setTargets}
          />
        )}
      </GraphView>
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
    </div>
  );
}

/** Once what a gesture led to is drawn, it gets the keyboard and the editor shows its text. */
function useArrival(deployment: DeploymentRef, drawing: Drawing | undefined): RefObject<HTMLDivElement | null> {
  const element = useRef<HTMLDivElement>(null);
  const arriving = useAuthoring((authoring) => authoring.arriving);
  useEffect(() => {
    const item = drawing && [...drawing.nodes, ...drawing.edges].find(({ id }) => id === arriving);
    if (!item) return;
    useAuthoring.setState({ arriving: undefined });
    revealIn(deployment, item.at);
    focusNode(element.current!, "from" in item ? item.from : item.id);
  }, [deployment, drawing, arriving]);
  return element;
}
