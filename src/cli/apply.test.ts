import { chmodSync, mkdirSync, mkdtempSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { EMPTY_FOLDER, textFile, textOf } from "../engine/files/entry.ts";
import { diffTrees } from "../engine/files/plan.ts";
import { applyToDisk } from "./apply.ts";
import { Disk } from "./disk.ts";

/** A folder, and a plan that adds, edits and removes entries of every kind in it. */
function scene() {
  const folder = mkdtempSync(join(tmpdir(), "drydock-apply-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "old/empty"), { recursive: true });
  writeFileSync(join(folder, "old/a.txt"), "a");
  symlinkSync("../private.yaml", join(folder, "old/link"));
  writeFileSync(join(folder, "private.yaml"), "before");
  chmodSync(join(folder, "private.yaml"), 0o600);

  const disk = new Disk();
  const root = disk.pathOf(folder);
  const after = disk.tree.withAll([
    [`${root}/new/empty`, EMPTY_FOLDER],
    [`${root}/new/run.sh`, { ...textFile("run"), executable: true }],
    [`${root}/old`, null],
    [`${root}/private.yaml`, textFile("after")],
    [`${root}/zone/z.txt`, textFile("z")],
  ]);
  const contents = () =>
    new Disk().tree
      .walk(root)
      .map(([path, entry]) => `${path.slice(root.length + 1)} ${entry.kind === "file" ? textOf(entry) : entry.kind}`);
  return { folder, disk, after, changes: diffTrees(disk.tree, after), contents };
}

test("writes every change, with executable bits and empty folders, and keeps a private file private", () => {
  const { folder, disk, changes, contents } = scene();
  applyToDisk(disk, changes);
  expect(contents()).toEqual([
    "new folder",
    "new/empty folder",
    "new/run.sh run",
    "private.yaml after",
    "zone folder",
    "zone/z.txt z",
  ]);
  expect(statSync(join(folder, "new/run.sh")).mode & 0o100).toBe(0o100);
  expect(statSync(join(folder, "zone/z.txt")).mode & 0o111).toBe(0);
  expect(statSync(join(folder, "private.yaml")).mode & 0o777).toBe(0o600);
});

test("a write that fails midway leaves the folder as it was", () => {
  const { folder, disk, changes, contents } = scene();
  writeFileSync(join(folder, "zone"), "in the way");
  const before = contents();
  expect(() => applyToDisk(disk, changes)).toThrow(/EEXIST/);
  expect(contents()).toEqual(before);
});

test("what another program adds while a plan is made is no part of the plan", () => {
  const { folder, disk, after, changes } = scene();
  writeFileSync(join(folder, "theirs.txt"), "theirs");
  expect(diffTrees(disk.tree, after).map(({ path }) => path)).toEqual(changes.map(({ path }) => path));
});
