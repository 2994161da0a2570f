import type { ReactNode } from "react";
import type { Place } from "../../engine/text/diagnostic.ts";
import type { DeploymentRef } from "../../engine/workspace/documents.ts";
import type { Subject } from "../../engine/workspace/subject.ts";
import { reveal } from "../state/cursor.ts";
import { useScreen } from "../state/screen.ts";
import { Select } from "../ui/Field.tsx";
import type { ViewProps } from "../views/view.ts";

/** For the views that apply only to deployments. */
export function deploymentOf({ document }: Subject): DeploymentRef {
  return document as DeploymentRef;
}

/** Shows a place in the editor. Its file may be shared, so the views are told to stay with this stack. */
export function revealIn({ name }: DeploymentRef, at: Place | undefined, focus = false): void {
  if (name !== undefined) useScreen.setState({ stack: name });
  void reveal(at, { focus });
}

/** Chooses among the stacks that share the subject's file. */
export function StackSwitcher({ subject: { documents, document } }: ViewProps): ReactNode {
  if (document?.name === undefined) return null;
  return (
    <Select
      aria-label="Stack"
      title="Stack"
      value={document.name}
      onChange={({ target }) => useScreen.setState({ stack: target.value })}
    >
      {documents.map(({ name }) => name !== undefined && <option key={name}>{name}</option>)}
    </Select>
  );
}
