import type { ReactNode } from "react";
import { create } from "zustand";

export const useDialog = create<{ dialog?: ReactNode }>(() => ({}));

/** Shows one dialog at a time. Load its component with `lazy`, so that it costs the first visit nothing. */
export function showDialog(dialog: ReactNode): void {
  useDialog.setState({ dialog });
}

export function closeDialog(): void {
  useDialog.setState({ dialog: undefined });
}
