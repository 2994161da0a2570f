import { ArrowDown, ArrowUp, Pencil, Plus, Trash2, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { DeploymentRef } from "../../engine/workspace/documents.ts";
import { useEngine } from "../session/engine.ts";
import { Button, IconButton, LinkButton } from "../ui/Button.tsx";
import { showDialog } from "../ui/dialogs.ts";
import { Select } from "../ui/Field.tsx";
import { Muted, Page, Row, Section, Spacer, Table, Toolbar } from "../ui/Layout.tsx";
import { useLastGood } from "../views/last-good.ts";
import type { ViewProps } from "../views/view.ts";
import { Rest, Stale } from "./listing.tsx";
import { changeStack, LayerPicker, promptForEmbed, promptForStack } from "./stack-actions.tsx";
import { deploymentOf, revealIn, StackSwitcher } from "./stack.tsx";
import { Values } from "./Values.tsx";
import css from "./deploy.module.css";

export default function LayersView({ subject }: ViewProps): ReactNode {
  const deployment = deploymentOf(subject);
  const { name } = deployment;
  return (
    <>
      <Toolbar>
        <StackSwitcher subject={subject} />
        {name !== undefined && (
          <>
            <IconButton icon={Pencil} label="Rename the stack" onClick={() => promptForStack(deployment, "rename")} />
            <IconButton
              icon={Trash2}
              label="Delete the stack"
              onClick={() =>
                void changeStack(
                  deployment,
                  { op: "delete" },
                  { announce: `Deleted the stack ${name}. Its files stay.` },
                )
              }
            />
          </>
        )}
        <Spacer />
        <Button icon={Plus} onClick={() => promptForStack(deployment, "copy")}>
          New stack
        </Button>
      </Toolbar>
      <Page>
        <LayerList deployment={deployment} />
        <Comparison deployment={deployment} />
        <Values title="Merged document" deployment={deployment} />
      </Page>
    </>
  );
}

function LayerList({ deployment }: { deployment: DeploymentRef }): ReactNode {
  const { layers } = deployment;
  const embed = useEngine("embedFolder", { layers });
  const mover = (layer: string, by: -1 | 1, index: number): ReactNode => (
    <IconButton
      icon={by < 0 ? ArrowUp : ArrowDown}
      label={`Move ${layer} ${by < 0 ? "earlier" : "later"}`}
      disabled={layers[index + by] === undefined}
      onClick={() => void changeStack(deployment, { op: "move", layer, by })}
    />
  );
  return (
    <Section title="Layers" actions={<Muted>A later one overrides an earlier one</Muted>}>
      <ol className={css.rows} aria-label="Layers of the stack">
        {layers.map((layer, index) => (
          <li key={layers.indexOf(layer) === index ? layer : index}>
            <button type="button" onClick={() => revealIn(deployment, { file: layer })}>
              <small>{index + 1}</small>
              <b>{layer}</b>
            </button>
            {layers.length > 1 && (
              <>
                {mover(layer, -1, index)}
                {mover(layer, 1, index)}
                <IconButton
                  icon={X}
                  label={`Take ${layer} out of the stack`}
                  onClick={() => void changeStack(deployment, { op: "remove", layer })}
                />
              </>
            )}
          </li>
        ))}
      </ol>
      <Row>
        <Button icon={Plus} onClick={() => showDialog(<LayerPicker stack={deployment} />)}>
          Add a layer
        </Button>
        <Spacer />
        <Button look="quiet" onClick={() => promptForEmbed(deployment, embed)}>
          Embed folder: {embed === undefined ? "not set" : <code>{embed}</code>}
        </Button>
      </Row>
    </Section>
  );
}

function Comparison({ deployment }: { deployment: DeploymentRef }): ReactNode {
  const [chosen, setChosen] = useState<string>();
  const others = (useEngine("documents", undefined) ?? []).filter(
    (each): each is DeploymentRef =>
      each.type === "deployment" && each.config === deployment.config && each.name !== deployment.name,
  );
  const other =
    others.find(({ name }) => name === chosen) ?? others.find(({ path }) => path === deployment.path) ?? others[0];
  if (!other) return null;
  return (
    <Section
      title="Difference"
      actions={
        <span className={css.filter}>
          <Select aria-label="Compare with" value={other.name} onChange={({ target }) => setChosen(target.value)}>
            {others.map(({ name }) => (
              <option key={name} value={name}>
                from {name}
              </option>
            ))}
          </Select>
        </span>
      }
    >
      <Differences deployment={deployment} other={other} />
    </Section>
  );
}

function Differences({ deployment, other }: { deployment: DeploymentRef; other: DeploymentRef }): ReactNode {
  const answer = useEngine("stackDifference", { layers: deployment.layers, from: { layers: other.layers } });
  const differences = useLastGood(answer);
  if (!differences) return null;
  if (differences.total === 0) return <Muted>The two stacks deploy the same.</Muted>;
  const cell = (value: string | undefined): ReactNode =>
    value === undefined ? <Muted>not set</Muted> : <code>{value}</code>;
  return (
    <div className={css.differences}>
      {!answer && <Stale />}
      <Table label="Difference between the stacks" columns={["What", other.name!, deployment.name!]}>
        {differences.items.map(({ area, label, before, after, at }) => (
          <tr key={`${area} ${label}`}>
            <td>{at ? <LinkButton onClick={() => revealIn(deployment, at)}>{label}</LinkButton> : label}</td>
            <td>{cell(before)}</td>
            <td>{cell(after)}</td>
          </tr>
        ))}
      </Table>
      <Rest of={differences} />
    </div>
  );
}
