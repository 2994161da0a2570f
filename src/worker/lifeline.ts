/**
 * A worker that the browser ends fires no event. So it holds a lock of its own for as long as it lives, and tells the
 * page, which waits for that lock. Where locks are refused, nothing is stored either.
 */
export async function holdLifeline(): Promise<void> {
  const lifeline = `drydock-worker/${crypto.randomUUID()}`;
  await navigator.locks.request(lifeline, () => new Promise(() => postMessage({ lifeline })));
}
