import { Download, FileKey, Fingerprint, KeyRound, ListChecks, Plus, Variable } from "lucide-react";
import type { ReactNode } from "react";
import type { NeedRow } from "../../worker/engine/queries/overview.ts";
import { ask, useEngine } from "../session/engine.ts";
import { perform } from "../session/perform.ts";
import { reveal } from "../state/cursor.ts";
import { openFile } from "../state/screen.ts";
import { Button, LinkButton } from "../ui/Button.tsx";
import { download } from "../ui/download.ts";
import { Muted, Spacer, Toolbar } from "../ui/Layout.tsx";
import { Badge, counted, EmptyState } from "../ui/Status.tsx";
import { VirtualList } from "../ui/VirtualList.tsx";
import css from "./overview.module.css";

const SOURCES = {
  env: { icon: Variable, noun: "variable" },
  file: { icon: FileKey, noun: "file" },
  store: { icon: KeyRound, noun: "in a store" },
};

async function draftRelease(): Promise<void> {
  const { changes } = await perform("draftRelease", undefined, { announce: "Drafted a release. Fill in its digests." });
  const manifest = changes.find(({ after }) => after?.kind === "file");
  if (manifest) openFile(manifest.path);
}

export default function Needs(): ReactNode {
  const needs = useEngine("needs", undefined);
  if (!needs) return null;
  const { rows, canDraft } = needs;
  return (
    <>
      <Toolbar>
        <Muted>{counted(rows.length, "value")} expected from outside</Muted>
        <Spacer />
        {canDraft && (
          <Button icon={Fingerprint} onClick={() => void draftRelease()}>
            Draft a release
          </Button>
        )}
        <Button
          icon={Download}
          disabled={rows.length === 0}
          onClick={() =>
            void ask("envExample", undefined).then((text) => download(".env.example", text, "application/octet-stream"))
          }
        >
          .env.example
        </Button>
      </Toolbar>
      {rows.length === 0 ? (
        <EmptyState icon={ListChecks} title="Nothing is needed">
          Variables and secrets that the documents refer to are listed here, with the release slot that supplies each.
        </EmptyState>
      ) : (
        <VirtualList items={rows} rowHeight={58} varies role="list" aria-label="Needed values">
          {(need) => <NeedItem need={need} />}
        </VirtualList>
      )}
    </>
  );
}

function NeedItem({ need }: { need: NeedRow }): ReactNode {
  const { from, name, secret, optional, usedBy, uses, supplies, isSet } = need;
  const { icon: Icon, noun } = SOURCES[from];
  return (
    <div className={css.need} role="listitem">
      <Icon />
      <div className={css.names}>
        <div className={css.inline}>
          <code>{name}</code>
          <Badge tone={secret ? "warning" : undefined}>{secret ? `secret ${noun}` : noun}</Badge>
          {optional && <Badge>optional</Badge>}
          {isSet && <Badge tone="info">set for this visit</Badge>}
        </div>
        <div className={css.inline}>
          {usedBy.map(({ at, line }) => (
            <LinkButton key={`${at.file} ${at.start}`} onClick={() => void reveal(at)}>
              {at.file}:{line}
            </LinkButton>
          ))}
          {uses > usedBy.length && <Muted>and {uses - usedBy.length} more</Muted>}
        </div>
      </div>
      <div className={css.supplies}>
        {supplies.map(({ release, slot, open }) => (
          <span key={release} title={release}>
            {slot !== undefined && <Badge tone="success">slot {slot}</Badge>}
            {open && (
              <Button
                icon={Plus}
                aria-label={`Add a slot for ${name}`}
                onClick={() =>
                  void perform(
                    "addSecretSlot",
                    { from, name, file: release },
                    { announce: `Added a slot for ${name} to ${release}.` },
                  )
                }
              >
                Add slot
              </Button>
            )}
          </span>
        ))}
        {secret && from !== "store" && supplies.length === 0 && <Muted>no release covers it</Muted>}
      </div>
    </div>
  );
}
