import { readFileSync } from "node:fs";
import fc from "fast-check";
import { deflateSync, strToU8 } from "fflate";
import { expect, test } from "vitest";
import { NOTES_FOLDER } from "../../engine/files/notes.ts";
import { diffTrees } from "../../engine/files/plan.ts";
import { LIMITS } from "../../engine/limits.ts";
import { joinBytes, uint32 } from "../bytes.ts";
import { crc32 } from "../crc32.ts";
import { anyTree, SAMPLE_TREE, succeeded } from "../testing/trees.ts";
import { toLetters } from "./alphabet.ts";
import { decodeLink, encodeLink } from "./link.ts";

const STATE = { name: "Sample 模型", openFile: "deploy.yaml", view: "graph", answers: { greeting: { loud: false } } };
const { fragment } = succeeded(encodeLink(SAMPLE_TREE, STATE));

function expectSample(link: string) {
  const { tree, state } = succeeded(decodeLink(link));
  expect([diffTrees(SAMPLE_TREE, tree), state]).toEqual([[], STATE]);
}

/** A link with a right checksum around any content. */
function linkOf(state: string, index: string, size?: number) {
  const content = joinBytes([state, index].flatMap((json) => [uint32(json.length), strToU8(json)]));
  const checked = joinBytes([uint32(size ?? content.length), deflateSync(content)]);
  return `share=1.${toLetters(joinBytes([uint32(crc32(checked)), checked]))}`;
}

test("a link of format 1 opens", () => expectSample(readFileSync("fixtures/stored/link-1.txt", "utf8")));

test("any tree comes back as it was, from letters and digits", () => {
  const property = fc.property(anyTree, (tree) => {
    const link = succeeded(encodeLink(tree, { name: "" })).fragment;
    expect(link).toMatch(/^share=1\.[a-z\d]+$/i);
    expect(diffTrees(tree, succeeded(decodeLink(link)).tree)).toEqual([]);
  });
  fc.assert(property);
});

test("notes are not shared", () => {
  expect(encodeLink(SAMPLE_TREE.withText(`${NOTES_FOLDER}/a`, "a"), STATE)).toEqual({ ok: true, fragment });
});

test.each([
  ["percent-encoding", `#${fragment.replace("=", "%3D").replace(".", "%2e")}`],
  ["encoding twice", encodeURIComponent(encodeURIComponent(fragment))],
  ["line breaks", fragment.replace(/.{70}/g, "$&\r\n")],
  ["the end of a sentence", `${fragment}).`],
])("survives %s", (_, link) => expectSample(link));

test("a link that is cut anywhere says that it is incomplete", () => {
  for (let length = 0; length < fragment.length; length++) {
    expect(decodeLink(fragment.slice(0, length))).toMatchObject({ code: "link.damaged" });
  }
});

const NAMED = '{"name":""}';
test.each([
  ["a newer version", "share=2.anything", "link.newer"],
  ["a size past the limit", linkOf(NAMED, "[]", LIMITS.linkBytes + 1), "link.too-large"],
  ["a wrong size", linkOf(NAMED, "[]", 5), "link.damaged"],
  ["a state of the wrong shape", linkOf('{"name":1}', "[]"), "link.damaged"],
  ["deep answers", linkOf(`{"name":"","answers":{"a":${"[".repeat(300)}${"]".repeat(300)}}}`, "[]"), "link.damaged"],
  ["an index of the wrong shape", linkOf(NAMED, "{}"), "link.damaged"],
  ["a negative file size", linkOf(NAMED, '[["a","file",-1]]'), "link.damaged"],
  ["a file past the end", linkOf(NAMED, '[["a","file",1]]'), "link.damaged"],
  ["a path that leaves", linkOf(NAMED, '[["../a","file",0]]'), "import.unsafe-path"],
])("refuses %s", (_, link, code) => expect(decodeLink(link)).toMatchObject({ ok: false, code }));

test("an open file that the link does not hold is dropped", () => {
  expect(succeeded(decodeLink(linkOf('{"name":"","openFile":"a"}', "[]"))).state).toEqual({ name: "" });
});

test("files past the limit make no link", () => {
  const tree = SAMPLE_TREE.with("big", { kind: "file", bytes: new Uint8Array(LIMITS.linkBytes), executable: false });
  expect(encodeLink(tree, STATE)).toMatchObject({ code: "link.too-large" });
});
