import { useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { QueryResult } from "../../worker/engine/api.ts";
import { ask } from "../session/engine.ts";
import { baseName, useScreen } from "../state/screen.ts";
import { Button, CopyButton } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { closeDialog } from "../ui/dialogs.ts";
import { Field, Input } from "../ui/Field.tsx";
import { Muted } from "../ui/Layout.tsx";
import { Callout, counted } from "../ui/Status.tsx";
import { exportZip } from "./export.tsx";
import { linkStateOf } from "./link-state.ts";
import { SecretTable } from "./SecretTable.tsx";
import css from "./transfer.module.css";

/** About what the common chats take in one message. */
const LONG_LINK = 4000;

const addressOf = (fragment: string): string => `${location.origin}${location.pathname}#${fragment}`;

export default function ShareDialog({ name }: { name: string }): ReactNode {
  const [state] = useState(() => linkStateOf(name, useScreen.getState()));
  const [only, setOnly] = useState<string>();
  // Asked once for each choice. While the next is made, no link is shown that holds more than was chosen.
  const { data: link } = useQuery({ queryKey: ["link", only], queryFn: () => ask("shareLink", { state, only }) });
  const { openFile } = state;
  const scope = (value: string | undefined, label: ReactNode): ReactNode => (
    <label>
      <input type="radio" name="scope" checked={only === value} onChange={() => setOnly(value)} />
      <span>{label}</span>
    </label>
  );
  return (
    <Dialog title="Share">
      {openFile !== undefined && (
        <div className={css.scope} role="radiogroup" aria-label="What to include">
          {scope(undefined, "The whole workspace")}
          {scope(openFile, `Only ${baseName(openFile)}, with what it needs`)}
        </div>
      )}
      <div className={css.link}>{link ? <Link link={link} /> : <Muted>Making the link…</Muted>}</div>
    </Dialog>
  );
}

function Link({ link }: { link: QueryResult<"shareLink"> }): ReactNode {
  const download = (): void => {
    closeDialog();
    void exportZip();
  };
  const zipOffer = (
    <Button icon={Download} onClick={download}>
      Download a zip
    </Button>
  );
  if (!link.ok) {
    return (
      <Callout tone="error" actions={zipOffer}>
        {link.message}
      </Callout>
    );
  }
  const address = addressOf(link.fragment);
  const { blanked, fileCount } = link;
  const size = `${counted(address.length, "character")}, ${counted(fileCount, "file")}.`;
  return (
    <>
      <Field label="Share link" hint={`${size} They travel in the link itself, and reach no server.`}>
        {(control) => (
          <div className={css.address}>
            <Input {...control} readOnly value={address} onFocus={({ target }) => target.select()} />
            <CopyButton text={address}>Copy</CopyButton>
          </div>
        )}
      </Field>
      {address.length > LONG_LINK && (
        <Callout tone="warning" actions={zipOffer}>
          Chats may cut a link this long.
        </Callout>
      )}
      <Callout tone={blanked.count === 0 ? "success" : "info"}>
        {blanked.count === 0
          ? "No secret was found. Variables and secret answers never go into a link."
          : `Blanked in the link: ${counted(blanked.count, "secret")}. Your workspace stays as it is.`}
      </Callout>
      {blanked.count > 0 && <SecretTable secrets={blanked} />}
    </>
  );
}
