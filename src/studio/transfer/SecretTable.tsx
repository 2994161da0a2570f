import type { ReactNode } from "react";
import type { SecretReason } from "../../exchange/secrets/finding.ts";
import type { SecretList } from "../../worker/engine/queries/exchange.ts";
import { Muted } from "../ui/Layout.tsx";
import css from "./transfer.module.css";

const REASONS: Record<SecretReason, string> = {
  "secret-answer": "answer to a secret option",
  "unlocated-answer": "may hold a secret answer",
  "secret-field": "secret field",
  "secret-default": "default of a secret option",
  "secret-key": "named like a secret",
  "url-credentials": "credentials in a URL",
  "private-key": "private key",
  "env-file": "environment file",
  "file-store": "in a secret store",
  "git-history": "Git history",
  unchecked: "too large to check",
};

/** Where the secrets are, and never what they are. */
export function SecretTable({ secrets: { count, listed } }: { secrets: SecretList }): ReactNode {
  return (
    <ul className={css.secrets} aria-label="Secrets" tabIndex={0}>
      {listed.map(({ file, line, reason }, index) => (
        <li key={index}>
          <code>{line === undefined ? file : `${file}:${line}`}</code>
          <Muted>
            {REASONS[reason]}
            {line === undefined && ", all of it"}
          </Muted>
        </li>
      ))}
      {count > listed.length && <li>and {(count - listed.length).toLocaleString("en")} more</li>}
    </ul>
  );
}
