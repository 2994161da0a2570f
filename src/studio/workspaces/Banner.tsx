import type { ReactNode } from "react";
import { type Tone, ToneIcon } from "../ui/Status.tsx";
import css from "./workspaces.module.css";

interface BannerProps {
  /** Without one, it only states how things are. */
  readonly tone?: Tone;
  readonly actions: ReactNode;
  readonly children: ReactNode;
}

/** A strip below the header, for what holds for the whole workspace. */
export function Banner({ tone, actions, children }: BannerProps): ReactNode {
  return (
    <div className={css.banner} data-tone={tone}>
      <ToneIcon tone={tone ?? "info"} />
      <p role={tone === "error" ? "alert" : undefined}>{children}</p>
      {actions}
    </div>
  );
}
