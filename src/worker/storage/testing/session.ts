import { textFile } from "../../../engine/files/entry.ts";
import type { Operation } from "../../../engine/files/operation.ts";
import { FileTree } from "../../../engine/files/tree.ts";
import { packTree, unpackTree } from "../../../exchange/pack.ts";
import { FakeBrowser } from "./browser.ts";

/** A tab with a new workspace open. */
export async function startSession(texts: Record<string, string> = { "a.txt": "" }, browser = new FakeBrowser()) {
  const tab = browser.openTab();
  const id = await tab.create("Mine", packTree(FileTree.ofTexts(texts)));
  await tab.open(id);
  return { browser, tab, id };
}

/** Types at the start of a file. */
export function type(text: string, path = "a.txt"): Operation {
  return { kind: "edit", path, edits: [{ from: { line: 1, column: 1 }, to: { line: 1, column: 1 }, text }] };
}

export function write(path: string, text: string): Operation {
  return { kind: "changes", changes: [{ path, after: textFile(text) }] };
}

export function textIn(files: Uint8Array | undefined, path = "a.txt") {
  return files && unpackTree(files).text(path);
}

export async function storedText(browser: FakeBrowser, id: string) {
  return textIn(await browser.openTab().snapshot(id));
}
