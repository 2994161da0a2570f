import type { ReactNode } from "react";
import { Separator } from "react-resizable-panels";
import css from "./shell.module.css";

export function Divider(): ReactNode {
  return <Separator className={css.divider} aria-label="Resize" />;
}
