import { Plus, Unlink } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Port } from "../../../engine/deploy/authoring/ports.ts";
import type { Selection } from "../../../engine/deploy/authoring/selection.ts";
import type { DrawnNode } from "../../../engine/graph/drawing.ts";
import { ask, useEngine } from "../../session/engine.ts";
import { showDialog } from "../../ui/dialogs.ts";
import { notify } from "../../ui/notices.ts";
import { Picker } from "../../ui/Picker.ts";
import type { Choice } from "../../ui/PickerDialog.tsx";
import type { Author } from "./author.ts";
import { showPalette, showStepPalette } from "./Palette.tsx";

/** Where an edge can be drawn from, by dragging or from a list. */
export interface Connector {
  readonly label: string;
  readonly state: "bound" | "optional" | "required";
  /** Which of these nodes it may be dropped on. */
  readonly fitting: (nodes: readonly DrawnNode[]) => Promise<readonly string[]>;
  /** Without a node it was dropped on empty space. */
  readonly drop: (node: DrawnNode | undefined) => void;
  readonly choose: () => void;
}

/** The list may still answer an earlier search, and a quick Enter must not take what no longer matches. */
const holds = (text: string, search: string): boolean => text.toLowerCase().includes(search.trim().toLowerCase());

export function connectorsOf(author: Author, agent: string | undefined, selection: Selection): Connector[] {
  switch (selection.is) {
    case "entry":
      return selection.ports.map((port) => depConnector(author, port));
    case "dep":
      return [depConnector(author, selection.port)];
    case "step":
      return [edgeConnector(author, agent!, selection.node)];
    case "edge":
      return [edgeConnector(author, agent!, selection.node, selection.id)];
    case "missing":
      return [];
  }
}

export function depConnector(author: Author, port: Port): Connector {
  const connect = (target: string): void => void author.act({ op: "connect", port, target });
  const choose = (): void => showDialog(<TargetPicker author={author} port={port} connect={connect} />);
  return {
    label: port.target === undefined ? `Connect ${port.label}` : `Reconnect ${port.label}`,
    state: port.target !== undefined ? "bound" : port.required ? "required" : "optional",
    fitting: (nodes) => ask("fittingNodes", { layers: author.layers, port, among: nodes.map(({ id }) => id) }),
    drop(node) {
      if (!node) void showPalette(author, { port, only: "resource" });
      else if (node.category === "agent") notify("A dep names a resource, never an agent.", { tone: "error" });
      else connect(node.label);
    },
    choose,
  };
}

function TargetPicker({
  author,
  port,
  connect,
}: {
  author: Author;
  port: Port;
  connect: (ref: string) => void;
}): ReactNode {
  const [search, setSearch] = useState("");
  const targets = useEngine("depTargets", { layers: author.layers, port, search });
  const others: Choice[] = [
    {
      id: "/new",
      label: "A new resource…",
      icon: Plus,
      choose: () => void showPalette(author, { port, only: "resource" }),
    },
    ...(port.target === undefined
      ? []
      : [
          { id: "/none", label: "Disconnect", icon: Unlink, choose: () => void author.act({ op: "disconnect", port }) },
        ]),
  ];
  const choices = targets
    ?.filter(({ ref, detail }) => holds(`${ref} ${detail}`, search))
    .map(({ ref, detail }): Choice => ({
      id: ref,
      label: ref,
      detail,
      hint: ref === port.target ? "now" : undefined,
      choose: () => connect(ref),
    }));
  return (
    <Picker
      title={`Connect ${port.label}`}
      placeholder={`Search for ${port.type ?? "a resource"}`}
      choices={choices ? [...choices, ...others] : []}
      onSearch={setSearch}
    />
  );
}

/** Makes an edge from a node, or with `edge` leads that one elsewhere. */
function edgeConnector(author: Author, agent: string, from: string, edge?: string): Connector {
  const lead = (to: string): void =>
    void author.act(edge === undefined ? { op: "link", agent, from, to } : { op: "relink", agent, edge, to });
  const addNode = edge === undefined ? () => void showStepPalette(author, agent, from) : undefined;
  return {
    label: edge === undefined ? "Add an edge" : "Reconnect the edge",
    state: edge === undefined ? "optional" : "bound",
    fitting: (nodes) => Promise.resolve(nodes.filter(({ category }) => category !== "missing").map(({ id }) => id)),
    drop: (node) => (node ? lead(node.id) : addNode?.()),
    choose: () => showDialog(<StepPicker author={author} agent={agent} lead={lead} addNode={addNode} />),
  };
}

interface StepPickerProps {
  readonly author: Author;
  readonly agent: string;
  readonly lead: (to: string) => void;
  readonly addNode?: () => void;
}

function StepPicker({ author: { layers }, agent, lead, addNode }: StepPickerProps): ReactNode {
  const [search, setSearch] = useState("");
  const choices = useEngine("stepTargets", { layers, agent, search })
    ?.filter(({ label }) => holds(label, search))
    .map((step): Choice => ({
      ...step,
      choose: () => lead(step.id),
    }));
  const fresh = addNode ? [{ id: "/new", label: "A new node…", icon: Plus, choose: addNode }] : [];
  return (
    <Picker
      title="Lead the edge to"
      placeholder="Search for a node"
      choices={choices ? [...choices, ...fresh] : []}
      onSearch={setSearch}
    />
  );
}
