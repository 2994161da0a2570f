import { expect, test, vi } from "vitest";
import { LIMITS } from "../engine/limits.ts";
import { readPicked } from "./import.ts";
import { leavesOf, succeeded } from "./testing/trees.ts";

const file = new Blob(["text"]);
const many = (count: number) => Array.from({ length: count }, (_, index) => ({ path: `${index}`, file }));

test("a picked folder is tidied as a zip is", async () => {
  const picked = [{ path: "mine/a.txt", file }, { path: "mine/.DS_Store", file }, { path: "mine/empty/inner" }];
  const { tree, name } = succeeded(await readPicked(picked));
  expect([name, leavesOf(tree), tree.text("a.txt")]).toEqual(["mine", ["a.txt", "empty/inner/"], "text"]);
  expect(leavesOf(succeeded(await readPicked(picked, { keepWrapper: true })).tree)[0]).toBe("mine/a.txt");
});

test("too many files are refused before any is read", async () => {
  const onProgress = vi.fn();
  const outcome = await readPicked(many(LIMITS.workspaceFiles + 1), { onProgress });
  expect(outcome).toMatchObject({ code: "import.too-many-files", message: expect.stringContaining("50,000") });
  expect(onProgress).not.toHaveBeenCalled();
});

test("progress rises to 1", async () => {
  const shares: number[] = [];
  await readPicked(many(4), { onProgress: (share) => void shares.push(share) });
  expect(shares).toEqual([0.25, 0.5, 0.75, 1]);
});

test("a file that cannot be read is named", async () => {
  const gone = Object.assign(new Blob([]), { arrayBuffer: () => Promise.reject(new Error()) });
  expect(await readPicked([{ path: "a.txt", file: gone }])).toMatchObject({
    message: expect.stringContaining("a.txt"),
  });
});
