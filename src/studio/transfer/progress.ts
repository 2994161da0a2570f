import { create } from "zustand";

interface Progress {
  readonly label: "Importing" | "Exporting";
  /** From 0 to 1, if the size of the work is known. */
  readonly share?: number;
  readonly cancel: () => void;
}

export const useProgress = create<{ progress?: Progress }>(() => ({}));

/** Shows long work with a way to cancel it. Nothing if the user does, or starts other such work. */
export async function whileBusy<Result>(
  label: Progress["label"],
  work: (onProgress: (share: number) => void) => Promise<Result>,
): Promise<Result | undefined> {
  useProgress.getState().progress?.cancel();
  let cancel!: () => void;
  const cancelled = new Promise<undefined>((resolve) => (cancel = () => resolve(undefined)));
  const show = (progress?: Progress): void => {
    if (useProgress.getState().progress?.cancel === cancel) useProgress.setState({ progress });
  };
  useProgress.setState({ progress: { label, cancel } });
  try {
    return await Promise.race([cancelled, work((share) => show({ label, share, cancel }))]);
  } finally {
    show(undefined);
  }
}
