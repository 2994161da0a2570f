import { Check, CloudOff, Eye, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { useSession } from "../session/session.ts";
import { useProgress } from "../transfer/progress.ts";
import css from "./shell.module.css";

const UNSAVED = { icon: CloudOff, text: "Not stored" };

const STATES = {
  saved: { icon: Check, text: "Saved" },
  saving: { icon: LoaderCircle, text: "Saving…" },
  elsewhere: { icon: Eye, text: "Read-only" },
  "memory-only": UNSAVED,
  quota: UNSAVED,
  failed: UNSAVED,
};

export function SaveStatus(): ReactNode {
  const open = useSession(({ workspace, save }) => (workspace.state === "writable" ? save : workspace.state));
  const importing = useProgress(({ progress }) => progress?.label === "Importing");
  if (open === "loading" || open === "unavailable") return null;
  // Files that are on their way in are not stored yet.
  const state = importing && open === "saved" ? "saving" : open;
  const { icon: Icon, text } = STATES[state];
  return (
    <span className={css.saveStatus} role="status" aria-label={text} data-unsaved={STATES[state] === UNSAVED}>
      <Icon />
      <span>{text}</span>
    </span>
  );
}
