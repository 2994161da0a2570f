import { Plus, X } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import type { SecretCheck } from "../../engine/deploy/views/secret-checks.ts";
import type { DeploymentRef } from "../../engine/workspace/documents.ts";
import { changeVisit, useEngine } from "../session/engine.ts";
import { useSession } from "../session/session.ts";
import { Button, IconButton, LinkButton } from "../ui/Button.tsx";
import { Input, Switch } from "../ui/Field.tsx";
import { Muted, Page, Section, Spacer, Table, Toolbar } from "../ui/Layout.tsx";
import { promptFor } from "../ui/prompt.tsx";
import { Badge, type Tone } from "../ui/Status.tsx";
import { useLastGood } from "../views/last-good.ts";
import type { ViewProps } from "../views/view.ts";
import { Rest } from "./listing.tsx";
import { deploymentOf, revealIn, StackSwitcher } from "./stack.tsx";
import { Values } from "./Values.tsx";
import css from "./deploy.module.css";

const OUTCOMES: Record<SecretCheck["outcome"], [Tone, string]> = {
  found: ["success", "resolves"],
  "not-found": ["error", "not found"],
  failed: ["error", "fails"],
  unavailable: ["info", "cannot be tried here"],
};

function setVariable(name: string, value: string | undefined): void {
  const environment = new Map(useSession.getState().visit.environment);
  if (value === undefined) environment.delete(name);
  else environment.set(name, value);
  changeVisit({ environment });
}

function promptForVariable(): void {
  promptFor({
    title: "Add a variable",
    label: "Name",
    confirm: "Add",
    onAnswer(name) {
      setVariable(name, useSession.getState().visit.environment.get(name) ?? "");
      return Promise.resolve(undefined);
    },
  });
}

export default function EnvironmentView({ subject }: ViewProps): ReactNode {
  const deployment = deploymentOf(subject);
  const { environment, baseFolder, requireEnvironment } = useSession(({ visit }) => visit);
  const [revealed, setRevealed] = useState(false);
  const needed = useLastGood(useEngine("deploymentVariables", { layers: deployment.layers }));
  const needs = new Map(needed?.items.map(({ name, secret }) => [name, secret]));
  const names = [...new Set([...needs.keys(), ...environment.keys()])].filter((name) => name !== "HOME");
  const variable = (name: string): ReactNode => (
    <Setting
      key={name}
      label={name}
      // A variable that this deployment does not use may be another document's secret.
      masked={name !== "HOME" && (!revealed || needs.get(name) !== false)}
      value={environment.get(name)}
      onChange={(value) => setVariable(name, value)}
    />
  );
  return (
    <>
      <Toolbar>
        <StackSwitcher subject={subject} />
        <Spacer />
        <Switch checked={revealed} onChange={({ target }) => setRevealed(target.checked)}>
          Reveal values
        </Switch>
      </Toolbar>
      <Page>
        <Section
          title="Variables"
          actions={
            <Button icon={Plus} look="quiet" onClick={promptForVariable}>
              Add a variable
            </Button>
          }
        >
          <Muted>For this visit only: they are never saved, shared or exported. Secrets are never revealed.</Muted>
          {names.map(variable)}
          {needed && <Rest of={needed} />}
          <Switch
            checked={requireEnvironment}
            onChange={({ target }) => changeVisit({ requireEnvironment: target.checked })}
          >
            Treat an unset variable as an error
          </Switch>
        </Section>
        <Section title="Folders">
          {variable("HOME")}
          <Setting
            label="Base folder"
            placeholder={`/${deployment.path.replace(/\/?[^/]*$/, "")}`}
            value={baseFolder}
            onChange={(value) => changeVisit({ baseFolder: value || undefined })}
          />
        </Section>
        <Secrets deployment={deployment} />
        <Values title="Expanded settings" deployment={deployment} expanded revealed={revealed} />
      </Page>
    </>
  );
}

interface SettingProps {
  readonly label: string;
  /** An empty value is set. */
  readonly value: string | undefined;
  readonly masked?: boolean;
  readonly placeholder?: string;
  readonly onChange: (value: string | undefined) => void;
}

function Setting({ label, value, masked, placeholder = "not set", onChange }: SettingProps): ReactNode {
  const id = useId();
  return (
    <div className={css.setting}>
      <label htmlFor={id}>{label}</label>
      <Input
        id={id}
        type={masked ? "password" : "text"}
        placeholder={value === undefined ? placeholder : "empty"}
        value={value ?? ""}
        onChange={({ target }) => onChange(target.value)}
      />
      <IconButton
        icon={X}
        label={`Unset ${label}`}
        disabled={value === undefined}
        onClick={() => onChange(undefined)}
      />
    </div>
  );
}

function Secrets({ deployment }: { deployment: DeploymentRef }): ReactNode {
  const [trying, setTrying] = useState(false);
  const checks = useEngine("secretChecks", { layers: deployment.layers }, { enabled: trying });
  return (
    <Section title="Secrets" actions={!trying && <Button onClick={() => setTrying(true)}>Try the secrets</Button>}>
      {!checks && <Muted>Deploying looks no secret up. Try whether each resolves, without seeing it.</Muted>}
      {checks?.total === 0 && <Muted>This deployment refers to no secret store.</Muted>}
      {checks && checks.total > 0 && (
        <div className={css.differences}>
          <Table label="Secrets" columns={["Reference", "Store", "Outcome"]}>
            {checks.items.map(({ reference, store, usedBy, at, outcome, reason }, index) => (
              <tr key={index}>
                <td>
                  <LinkButton title={usedBy} onClick={() => revealIn(deployment, at, true)}>
                    {reference}
                  </LinkButton>
                </td>
                <td>{store}</td>
                <td>
                  <Badge tone={OUTCOMES[outcome][0]}>{OUTCOMES[outcome][1]}</Badge> {reason}
                </td>
              </tr>
            ))}
          </Table>
          <Rest of={checks} />
        </div>
      )}
    </Section>
  );
}
