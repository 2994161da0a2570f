import type { ReactNode } from "react";
import type { Diagnostic, Place } from "../../engine/text/diagnostic.ts";
import { reveal } from "../state/cursor.ts";
import { LinkButton } from "../ui/Button.tsx";
import { closeDialog } from "../ui/dialogs.ts";
import { Callout } from "../ui/Status.tsx";

const MAX_SHOWN = 20;

/** Text that leads to a place in a file. */
export function PlaceLink({ at, children }: { at: Place; children: ReactNode }): ReactNode {
  const go = (): void => {
    closeDialog();
    void reveal(at);
  };
  return (
    <LinkButton title={at.file} onClick={go}>
      {children}
    </LinkButton>
  );
}

export function Faults({ diagnostics }: { diagnostics: readonly Diagnostic[] }): ReactNode {
  return (
    <>
      {diagnostics.slice(0, MAX_SHOWN).map(({ severity, message, at }, index) => (
        <Callout key={index} tone={severity}>
          {message} {at && <PlaceLink at={at}>Show</PlaceLink>}
        </Callout>
      ))}
      {diagnostics.length > MAX_SHOWN && <Callout tone="info">And {diagnostics.length - MAX_SHOWN} more.</Callout>}
    </>
  );
}
