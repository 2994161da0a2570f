import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { cpus } from "node:os";

const FOLDER = "test-results/bench";
const FILE = `${FOLDER}/results.jsonl`;

function quantile(samples: number[], share: number) {
  return samples.toSorted((a, b) => a - b)[Math.min(Math.floor(samples.length * share), samples.length - 1)];
}

const spell = (value?: number) =>
  value === undefined ? "" : value.toLocaleString("en", { maximumFractionDigits: value < 10 ? 1 : 0 });

/** Samples are milliseconds unless `work` names another unit. */
export function record(work: string, input: string, samples: number[], peer?: { name: string; samples: number[] }) {
  const [median, theirs] = [quantile(samples, 0.5), peer && quantile(peer.samples, 0.5)];
  const row = [
    work,
    input,
    spell(median),
    samples.length > 1 ? spell(quantile(samples, 0.95)) : "",
    peer?.name ?? "",
    spell(theirs),
    theirs ? `${(theirs / median).toPrecision(3)}×` : "",
  ];
  mkdirSync(FOLDER, { recursive: true });
  appendFileSync(FILE, `${JSON.stringify(row)}\n`);
}

export function printResults() {
  const rows = existsSync(FILE)
    ? readFileSync(FILE, "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line))
    : [];
  const head = ["work", "input", "median", "p95", "peer", "its median", "ratio"];
  console.log(`\nSeed ${process.env.SEED}; Node ${process.version}; ${cpus().length} × ${cpus()[0].model}\n`);
  for (const row of [head, head.map(() => "---"), ...rows]) console.log(`| ${row.join(" | ")} |`);
}

export async function timed(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Runs the contenders in turn, round after round, so that a busy moment costs them alike. The first round warms up. */
export async function interleaved(rounds: number, ...contenders: ((round: number) => number | Promise<number>)[]) {
  const samples = contenders.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, contender] of contenders.entries()) {
      const sample = await contender(round);
      if (round > 0) samples[index].push(sample);
    }
  }
  return samples;
}
