import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { groupBy } from "../../src/engine/collections/group.ts";

const FOLDER = "test-results/bench";
const FILE = `${FOLDER}/results.jsonl`;

/** The most that ten times the input may cost, in time and in memory. */
const MAX_GROWTH = 12;

interface Row {
  work: string;
  input: string;
  median: number;
  p95?: number;
  peer?: { name: string; median: number };
}

function quantile(samples: number[], share: number) {
  return samples.toSorted((a, b) => a - b)[Math.min(Math.floor(samples.length * share), samples.length - 1)];
}

const spell = (value?: number) =>
  value === undefined ? "" : value.toLocaleString("en", { maximumFractionDigits: value < 10 ? 1 : 0 });

/** Samples are milliseconds unless `work` names another unit. */
export function record(work: string, input: string, samples: number[], peer?: { name: string; samples: number[] }) {
  const row: Row = {
    work,
    input,
    median: quantile(samples, 0.5),
    p95: samples.length > 1 ? quantile(samples, 0.95) : undefined,
    peer: peer && { name: peer.name, median: quantile(peer.samples, 0.5) },
  };
  mkdirSync(FOLDER, { recursive: true });
  appendFileSync(FILE, `${JSON.stringify(row)}\n`);
}

/** Against the same work on an input with a tenth of the count, if there is one. */
function growthOf({ work, input, median }: Row, rows: Row[]) {
  const tenth = input.replace(/^[\d,]+/, (count) => (Number(count.replaceAll(",", "")) / 10).toLocaleString("en"));
  const smaller = rows.find((row) => row.work === work && row.input === tenth && tenth !== input);
  if (!smaller?.median) return "";
  const growth = median / smaller.median;
  return `${growth.toFixed(1)}×${growth > MAX_GROWTH ? `, over ${MAX_GROWTH}×` : ""}`;
}

export function printResults() {
  const lines = existsSync(FILE) ? readFileSync(FILE, "utf8").trim().split("\n") : [];
  const rows = lines.map((line): Row => JSON.parse(line));
  const head = ["work", "input", "median", "p95", "growth from a tenth", "peer", "its median", "ratio"];
  const body = [...groupBy(rows, ({ work }) => work).values()].flat().map((row) => {
    const { work, input, median, p95, peer } = row;
    const ratio = peer ? `${(peer.median / median).toPrecision(3)}×` : "";
    return [work, input, spell(median), spell(p95), growthOf(row, rows), peer?.name ?? "", spell(peer?.median), ratio];
  });
  console.log(`\nSeed ${process.env.SEED}; Node ${process.version}; ${cpus().length} × ${cpus()[0].model}\n`);
  for (const row of [head, head.map(() => "---"), ...body]) console.log(`| ${row.join(" | ")} |`);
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
