import { readFileSync } from "node:fs";
import { textFile } from "../../files/entry.ts";
import { analyseRelease } from "../analyse.ts";

export const SAMPLE = readFileSync("fixtures/starter/.a3s/asset.acl", "utf8");

export const analyse = (text: string, runtime?: Parameters<typeof analyseRelease>[2]) =>
  analyseRelease("asset.acl", textFile(text), runtime);

export function admit(text: string) {
  const { admitted, diagnostics } = analyse(text);
  if (!admitted) throw new Error(diagnostics[0]!.message);
  return admitted;
}

/** The sample with one text replaced. */
export function sampleWith(old: string | RegExp, replacement: string) {
  const text = SAMPLE.replace(old, () => replacement);
  if (text === SAMPLE) throw new Error(`The sample has no ${String(old)}.`);
  return text;
}
