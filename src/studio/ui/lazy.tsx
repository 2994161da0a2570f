import { type FunctionComponent, type ReactNode, useEffect, useState } from "react";

export type Lazy<Props> = FunctionComponent<Props> & { readonly preload: () => Promise<unknown> };

const loaders: (() => Promise<unknown>)[] = [];

/**
 * A component whose code is fetched when first needed, with `Placeholder` in its place until then. React's own `lazy`
 * suspends, and React then holds the result back for 300 ms however quickly the code arrives.
 */
export function lazy<Props extends object>(
  load: () => Promise<{ default: FunctionComponent<Props> }>,
  Placeholder?: FunctionComponent<Props>,
): Lazy<Props> {
  let Loaded: FunctionComponent<Props> | undefined;
  const preload = async (): Promise<unknown> => (Loaded ??= (await load()).default);
  loaders.push(preload);

  function Loading(props: Props): ReactNode {
    const [outcome, setOutcome] = useState<{ fault?: unknown }>();
    const Shown = Loaded ?? Placeholder;
    const waiting = Shown === Placeholder;
    useEffect(() => {
      if (waiting)
        preload().then(
          () => setOutcome({}),
          (fault: unknown) => setOutcome({ fault }),
        );
    }, [waiting]);
    if (outcome?.fault) throw outcome.fault;
    return Shown ? <Shown {...props} /> : null;
  }
  return Object.assign(Loading, { preload });
}

/** Fetches the rest of the studio piece by piece, so that no dialog or view keeps a user waiting. */
export async function preloadAll(): Promise<void> {
  // A failure is met again, and shown, when that part is used.
  for (const preload of loaders) await preload().catch(() => {});
}
