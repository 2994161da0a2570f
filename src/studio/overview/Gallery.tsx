import type { ReactNode } from "react";
import { Dialog } from "../ui/Dialog.tsx";
import { Muted } from "../ui/Layout.tsx";
import { Examples } from "./Examples.tsx";

export default function Gallery(): ReactNode {
  return (
    <Dialog title="Examples">
      <Muted>Each opens as a new workspace. Yours stays as it is.</Muted>
      <Examples />
    </Dialog>
  );
}
