import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "@playwright/test";
import { zipOf } from "../../support/files.ts";

export type Texts = Record<string, string>;

let state = (Number(process.env.SEED) % 2_147_483_646) + 1;

/** A whole number below `limit`, by the Park–Miller generator. */
export function random(limit: number) {
  state = (state * 48_271) % 2_147_483_647;
  return state % limit;
}

export const word = () => `w${random(36 ** 4).toString(36)}`;

export const times = (count: number, text: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => text(index)).join("");

export const many = (count: number, noun: string) => `${count.toLocaleString("en")} ${noun}`;

/** Gives the folder that the files were written to. */
export function onDisk(name: string, texts: Texts) {
  const folder = test.info().outputPath(name);
  for (const [path, text] of Object.entries(texts)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** Gives the zip's path. As a buffer, it would reach the page as megabytes of base64 for it to decode and collect. */
export function zipOnDisk(name: string, texts: Texts) {
  const path = test.info().outputPath(`${name}.zip`);
  writeFileSync(path, zipOf(texts));
  return path;
}
