import { createHash } from "node:crypto";
import fc from "fast-check";
import { strToU8, unzipSync, zipSync } from "fflate";
import { afterEach, describe, expect, test, vi } from "vitest";
import { sameBytes } from "../../engine/files/entry.ts";
import { NOTES_FOLDER } from "../../engine/files/notes.ts";
import { diffTrees } from "../../engine/files/plan.ts";
import { FileTree } from "../../engine/files/tree.ts";
import { LIMITS } from "../../engine/limits.ts";
import { lengthOf } from "../bytes.ts";
import { anyTree, leavesOf, SAMPLE_TREE, succeeded } from "../testing/trees.ts";
import { readZip } from "./read.ts";
import { writeZip } from "./write.ts";

const zipOf = (...paths: string[]) =>
  zipSync(Object.fromEntries(paths.map((path) => [path, strToU8(path.endsWith("/") ? "" : path)])), { level: 0 });

const leavesIn = async (zip: Uint8Array) => leavesOf(succeeded(await readZip(zip)).tree);

/** Overwrites a field of the first entry in the directory. */
function patched(zip: Uint8Array, offset: number, bytes: 2 | 4, value: number) {
  const copy = Buffer.from(zip);
  copy.writeUIntLE(value, copy.indexOf("PK\x01\x02") + offset, bytes);
  return copy;
}

const noise = (size: number) =>
  new Uint8Array(createHash("shake256", { outputLength: size }).update(String(size)).digest());

afterEach(() => vi.unstubAllEnvs());

describe("writing", () => {
  test("any tree comes back as it was", async () => {
    const property = fc.asyncProperty(anyTree, async (tree) => {
      expect(diffTrees(tree, succeeded(await readZip(writeZip(tree), { keepWrapper: true })).tree)).toEqual([]);
    });
    await fc.assert(property, { examples: [[SAMPLE_TREE]] });
  });

  test("another reader gets every file, whatever its size and however well it compresses", () => {
    const sizes = [0, 63, 64, 8192, 8193, 100_000, 500];
    const contents = sizes.flatMap((size) => [noise(size), strToU8("some text ".repeat(size).slice(0, size))]);
    const zip = writeZip(
      FileTree.empty.withAll(contents.map((bytes, index) => [`f${index}`, { kind: "file", bytes, executable: false }])),
    );
    const files = unzipSync(zip);
    expect(contents.every((bytes, index) => sameBytes(files[`f${index}`]!, bytes))).toBe(true);
    expect(zip.length).toBeLessThan(0.52 * lengthOf(contents));
  });

  test("more entries than 16 bits count are all listed", async () => {
    const tree = FileTree.ofTexts(Object.fromEntries(Array.from({ length: 33_000 }, (_, index) => [`${index}/a`, ""])));
    const zip = writeZip(tree);
    expect(Object.keys(unzipSync(zip))).toHaveLength(66_000);
    expect(diffTrees(tree, succeeded(await readZip(zip)).tree)).toEqual([]);
  });

  test("the bytes are the same in every time zone", () => {
    const [first, ...others] = ["UTC", "Pacific/Kiritimati", "America/St_Johns"].map((zone) => {
      vi.stubEnv("TZ", zone);
      return writeZip(SAMPLE_TREE);
    });
    expect(others).toEqual([first, first]);
  });

  test("a reader that needs the UTF-8 flag gets the names, and no notes", () => {
    const names = Object.keys(unzipSync(writeZip(SAMPLE_TREE.withText(`${NOTES_FOLDER}/places.json`, "{}"))));
    expect(names).toContain("说明/模型𠮷.md");
    expect(names.join()).not.toContain(NOTES_FOLDER);
  });
});

describe("reading", () => {
  test.each([
    [
      "Finder's",
      ["r/", "r/.a3s/asset.acl", "r/._a", "r/a", "r/e/.DS_Store", "__MACOSX/r/._a"],
      [".a3s/asset.acl", "a", "e/"],
    ],
    ["GitHub's", ["r-main/", "r-main/packages/a.yaml"], ["packages/a.yaml"]],
    ["backslashes", ["packages\\a.yaml"], ["packages/a.yaml"]],
    ["a core", ["c/agent.yaml", "c/agent/pipelines.yaml"], ["c/agent/pipelines.yaml", "c/agent.yaml"]],
    ["a release", [".a3s/asset.acl"], [".a3s/asset.acl"]],
    ["notes", [`r/${NOTES_FOLDER}/a`, `${NOTES_FOLDER}/a`, "r/./b"], ["b"]],
    ["nothing", [], []],
  ])("%s", async (_, paths, leaves) => expect(await leavesIn(zipOf(...paths))).toEqual(leaves));

  test("two names never become one", async () => {
    const zip = zipOf("w/a/b.txt", "w/a\\b.txt", "w/a/b (2).txt", "w/a");
    const { tree, renamed, name } = succeeded(await readZip(zip));
    expect([name, renamed]).toEqual(["w", ["a/b (3).txt", "a (2)"]]);
    expect(leavesOf(tree).map((path) => tree.text(path))).toEqual(["w/a/b (2).txt", "w/a\\b.txt", "w/a/b.txt", "w/a"]);
  });

  test("names in a legacy code page stay apart", async () => {
    const zip = Buffer.from(zipOf("1.txt", "2.txt"));
    zip[zip.indexOf("1.txt", zip.indexOf("PK\x01\x02"))] = 0xe9;
    zip[zip.lastIndexOf("2.txt")] = 0xe8;
    expect(await leavesIn(zip)).toEqual(["è.txt", "é.txt"]);
  });

  const zeros = zipSync({ zeros: new Uint8Array(4_000_000) });
  test.each([
    ["..", zipOf("a/../../b"), "import.unsafe-path"],
    [".. with backslashes", zipOf("..\\b"), "import.unsafe-path"],
    ["an absolute path", zipOf("/b"), "import.unsafe-path"],
    ["a drive", zipOf("C:\\b"), "import.unsafe-path"],
    ["deep folders", zipOf(`${"a/".repeat(LIMITS.nesting)}b`), "import.too-deep"],
    ["a size past the limit", patched(zeros, 24, 4, LIMITS.workspaceBytes + 1), "import.too-large"],
    ["a size that is too small", patched(zeros, 24, 4, 10), "zip.damaged"],
    ["a size that is too large", patched(zeros, 24, 4, 4_000_001), "zip.damaged"],
    ["a wrong checksum", patched(zeros, 16, 4, 1), "zip.damaged"],
    ["a password", patched(zeros, 8, 2, 1), "zip.unsupported"],
    ["another compression", patched(zeros, 10, 2, 14), "zip.unsupported"],
    ["a cut download", zeros.subarray(0, -30), "zip.damaged"],
    ["an empty file", new Uint8Array(), "zip.damaged"],
  ])("refuses %s", async (_, zip, code) => expect(await readZip(zip)).toMatchObject({ ok: false, code }));

  test("a changed byte gives a result or a refusal, never an exception", async () => {
    const zip = writeZip(SAMPLE_TREE.withText("long", "text ".repeat(200)));
    for (let offset = 0; offset < zip.length; offset++) {
      await expect(readZip(zip.with(offset, zip[offset]! ^ 0xff))).resolves.toHaveProperty("ok");
    }
  });
});
