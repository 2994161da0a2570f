import type { ReactNode } from "react";
import type { FilledForm } from "../../engine/workspace/package-change.ts";
import { useEngine } from "../session/engine.ts";
import { CopyButton } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { CodeBlock, Section } from "../ui/Layout.tsx";
import { Callout } from "../ui/Status.tsx";
import css from "./options.module.css";

export function CommandsDialog({ filled }: { filled: FilledForm }): ReactNode {
  const commands = useEngine("installCommands", filled);
  return (
    <Dialog title="Copy as command">
      {commands &&
        (["drydock", "demiurge"] as const).map((program) => (
          <Section
            key={program}
            title={program}
            actions={<CopyButton label={`Copy the ${program} command`} text={commands[program]} />}
          >
            <CodeBlock>
              <span className={css.command}>{commands[program]}</span>
            </CodeBlock>
          </Section>
        ))}
      {commands && commands.variables.length > 0 && (
        <Callout tone="info">
          Secret answers are left out. First set {commands.variables.map(({ name }) => name).join(", ")} in your shell.
        </Callout>
      )}
    </Dialog>
  );
}
