/** A timer takes 4 ms to return, so shorter turns would be mostly waiting. */
const TURN_MS = 30;

/** Runs the steps of a long job in turns, between which the worker answers other questions. */
export async function givingWay<Result>(steps: readonly (() => Result)[]): Promise<Result[]> {
  const results: Result[] = [];
  let turnStart = performance.now();
  for (const step of steps) {
    if (performance.now() - turnStart > TURN_MS) {
      await new Promise((resume) => setTimeout(resume));
      turnStart = performance.now();
    }
    results.push(step());
  }
  return results;
}
