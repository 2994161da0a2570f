import { useQuery } from "@tanstack/react-query";
import { HardDrive, X } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { useSession } from "../session/session.ts";
import { exportZip } from "../transfer/export.tsx";
import { IconButton, LinkButton } from "../ui/Button.tsx";
import css from "./workspaces.module.css";

const useHint = create(persist(() => ({ dismissed: false }), { name: "drydock.eviction" }));

const MESSAGE = "The browser may evict your work if space runs low.";

/** Asks the browser to keep the site's files once there is work to lose. It sits in the header, so nothing moves. */
export function EvictionHint(): ReactNode {
  const dismissed = useHint((hint) => hint.dismissed);
  const { data: kept } = useQuery({
    queryKey: ["persistent storage"],
    queryFn: () => navigator.storage.persist(),
    enabled: useSession(({ hasWork, save }) => hasWork && save === "saved"),
    throwOnError: false,
  });
  if (kept !== false || dismissed) return null;
  return (
    <div className={css.hint} role="note">
      <HardDrive />
      <span title={MESSAGE}>{MESSAGE}</span>
      <LinkButton onClick={() => void exportZip()}>Download a zip</LinkButton>
      <IconButton icon={X} label="Hide this note" onClick={() => useHint.setState({ dismissed: true })} />
    </div>
  );
}
