import { type ReactNode, useEffect, useState } from "react";
import { hasUnstoredWork, useSession } from "../session/session.ts";
import { Button } from "../ui/Button.tsx";
import { Banner } from "./Banner.tsx";

/** Fetching the whole site for offline use must not compete with the editor's own loading. */
const REGISTER_AFTER_MS = 1500;

/** Makes the site work offline, and offers a new version. Only this tab's button ever reloads this tab. */
export default function UpdateBanner(): ReactNode {
  const [waiting, setWaiting] = useState<ServiceWorkerRegistration>();
  const started = useSession(({ generation }) => generation > 0);
  const unstored = useSession(hasUnstoredWork);
  useEffect(() => {
    if (!started) return undefined;
    const timer = setTimeout(() => void register(setWaiting), REGISTER_AFTER_MS);
    return () => clearTimeout(timer);
  }, [started]);
  if (!waiting) return null;
  const actions = (
    <>
      <Button look="quiet" onClick={() => setWaiting(undefined)}>
        Later
      </Button>
      <Button disabled={unstored} onClick={() => update(waiting)}>
        Reload
      </Button>
    </>
  );
  return (
    <Banner tone="info" actions={actions}>
      A new version of Drydock is ready. You can reload whenever all your work is stored.
    </Banner>
  );
}

async function register(onNewVersion: (registration: ServiceWorkerRegistration) => void): Promise<void> {
  const { registerSW } = await import("virtual:pwa-register");
  registerSW({
    onNeedRefresh: () => void navigator.serviceWorker.ready.then(onNewVersion),
    // By default, every tab reloads when one of them updates.
    onNeedReload: () => {},
  });
}

function update({ waiting }: ServiceWorkerRegistration): void {
  const reload = (): void => {
    if (!hasUnstoredWork(useSession.getState())) location.reload();
  };
  // Another tab may have let the new version in already.
  if (!waiting) return reload();
  navigator.serviceWorker.addEventListener("controllerchange", reload, { once: true });
  waiting.postMessage({ type: "SKIP_WAITING" });
}
