import type { ReactNode } from "react";
import type { Manifest } from "../../engine/release/manifest.ts";
import type { Span } from "../../engine/text/span.ts";
import { reveal } from "../state/cursor.ts";
import { LinkButton } from "../ui/Button.tsx";
import { counted } from "../ui/Status.tsx";
import css from "./release.module.css";

function factsOf(manifest: Manifest): [name: string, at: Span | undefined, lines: string[]][] {
  const { fields, artifact, entrypoint, health, storage, capability, secret, provenance } = manifest;
  const { port, readiness_path: ready, liveness_path: live, shutdown_grace_seconds: grace } = health.fields;
  const { command, args } = entrypoint.fields;
  return [
    ["Protocol", fields.protocol.at, [fields.protocol.value]],
    ["Image", artifact.at, [artifact.fields.digest.value]],
    ["Command", entrypoint.at, [`${command.value}, with ${counted(args.value.length, "argument")}`]],
    ["Health", health.at, [`${ready.value} and ${live.value} on port ${port.value}; ${grace.value} s to stop`]],
    [
      "Storage",
      storage.at,
      [
        Object.entries(storage.fields)
          .map(([name, { value }]) => `${name}: ${value}`)
          .join(", "),
      ],
    ],
    ["Capabilities", capability[0]?.at, capability.map((each) => `${each.label}, level ${each.fields.level.value}`)],
    ["Secret slots", secret[0]?.at, secret.map((each) => `${each.label} → ${each.fields.destination.value}`)],
    ["Provenance", provenance[0]?.at, provenance.map((each) => `${each.label}: ${each.fields.uri.value}`)],
  ];
}

export function Summary({ manifest }: { manifest: Manifest }): ReactNode {
  return (
    <dl className={css.facts}>
      {factsOf(manifest).map(([name, at, lines]) => (
        <div key={name}>
          <dt>{at ? <LinkButton onClick={() => void reveal(at)}>{name}</LinkButton> : name}</dt>
          <dd>{lines.join("\n") || "none"}</dd>
        </div>
      ))}
    </dl>
  );
}
