import type { ComponentProps, ReactNode } from "react";
import type { ComponentPreview } from "../../engine/packages/installing/preview.ts";
import type { Phase } from "../../engine/packages/kinds.ts";
import type { ChangePreview } from "../../worker/engine/queries/packages-recipe.ts";
import { ChangedFilesView } from "../editor/ChangedFilesView.tsx";
import { baseName } from "../state/screen.ts";
import { Muted, Section, Table } from "../ui/Layout.tsx";
import { Badge, Callout, counted } from "../ui/Status.tsx";
import { Faults, PlaceLink } from "./Faults.tsx";
import { LANES, Lanes } from "./Lanes.tsx";
import css from "./packages.module.css";

const OUTCOME_TONES = { installed: "success", reused: "info", skipped: undefined } as const;

interface PreviewProps {
  readonly preview: ChangePreview;
  readonly onShow: (path: string) => void;
  readonly onMove?: ComponentProps<typeof Lanes>["onMove"];
}

/** What an install, an update or an uninstall would do, or what stops it. */
export function Preview({ preview, onShow, onMove }: PreviewProps): ReactNode {
  const { pipelines, changes, components, conflicts, diagnostics, core } = preview;
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const remarks = diagnostics.filter(({ severity }) => severity !== "error");
  return (
    <div className={css.preview}>
      <Lanes {...pipelines} onMove={onMove} />
      <OtherParts components={components} />
      {preview.refused ? (
        <Section title="In the way">
          {conflicts.map(({ component, problem, wayOut, at }) => (
            <Callout key={component} tone="error">
              {problem} <b>{wayOut}</b> <PlaceLink at={at}>Show</PlaceLink>
            </Callout>
          ))}
          <Faults diagnostics={errors} />
        </Section>
      ) : changes.files.length === 0 ? (
        <Callout tone="success">The core has this package with these answers. Change one to reconfigure it.</Callout>
      ) : (
        <Section title={counted(changes.files.length, "changed file")}>
          <div className={css.files}>
            <ChangedFilesView changes={changes} onShow={onShow} within={core} />
          </div>
        </Section>
      )}
      {components.length > 0 && <Components components={components} />}
      {components.map((component) => component.config.length > 0 && <Trace key={component.id} {...component} />)}
      {remarks.length > 0 && (
        <Section title="Notes">
          <Faults diagnostics={remarks} />
        </Section>
      )}
    </div>
  );
}

/** What the package has beside its slots, so that an answer's effect is in sight without scrolling. */
function OtherParts({ components }: { components: readonly ComponentPreview[] }): ReactNode {
  const parts = components.filter(({ kind, outcome }) => outcome !== "skipped" && !LANES.has(kind as Phase));
  return (
    components.length > 0 && (
      <ul className={css.parts} aria-label="Beside the pipelines">
        {parts.map(({ id, kind, target, outcome }) => (
          <li key={id} title={`${target}, ${outcome}`}>
            <Badge tone={OUTCOME_TONES[outcome]}>
              {kind} <code>{baseName(target)}</code>
            </Badge>
          </li>
        ))}
      </ul>
    )
  );
}

function Components({ components }: { components: readonly ComponentPreview[] }): ReactNode {
  return (
    <Section title="Components">
      <Table label="Components" columns={["Component", "Outcome"]}>
        {components.map(({ id, kind, target, outcome, reason, at }) => (
          <tr key={id}>
            <td>
              <PlaceLink at={at}>{id}</PlaceLink> <Muted>{kind}</Muted>
              <code className={css.target}>{target}</code>
            </td>
            <td>
              <Badge tone={OUTCOME_TONES[outcome]}>{outcome}</Badge> {reason}
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}

function Trace({ id, config }: ComponentPreview): ReactNode {
  const title = (
    <>
      Config of <code className={css.name}>{id}</code>
    </>
  );
  return (
    <Section title={title}>
      <div className={css.trace}>
        <Table label={`Config of ${id}`} columns={["Key", "Value", "From"]}>
          {config.map(({ path, text, origin, at, options }, index) => (
            <tr key={index}>
              <td>
                <code>{path.join(".")}</code>
              </td>
              <td>
                <code>{text}</code>
              </td>
              <td>
                {origin === "default" ? (
                  <Muted>default</Muted>
                ) : (
                  <PlaceLink at={at}>{origin === "source" ? "source file" : origin}</PlaceLink>
                )}
                {options.length > 0 && <Muted> ← {options.join(", ")}</Muted>}
              </td>
            </tr>
          ))}
        </Table>
      </div>
    </Section>
  );
}
