import { expect, test } from "@playwright/test";
import { FileTree, listPackages, Workspace } from "../../dist/cli/engine.js";
import { arrange } from "../../src/engine/graph/arrange.ts";
import { drawGraph } from "../../src/engine/graph/drawing.ts";
import { readZip } from "../../src/exchange/zip/read.ts";
import { writeZip } from "../../src/exchange/zip/write.ts";
import { zipOf } from "../support/files.ts";
import { deployment, PEER_SCHEMA, shapesFor } from "./inputs/deployments.ts";
import { withFiles, withRecipes } from "./inputs/starter.ts";
import { many, random, type Texts } from "./inputs/texts.ts";
import { getLanguageService, Graph, JSZip, layout, parseDocument, TextDocument } from "./peers/peers.js";
import { interleaved, record, timed } from "./results.ts";

let folders = 0;

/** In a new folder each time, so that nothing that was read before is reused. */
function freshTree(texts: Texts) {
  const folder = `run${++folders}`;
  return {
    folder,
    tree: FileTree.ofTexts(
      Object.fromEntries(Object.entries(texts).map(([path, text]) => [`${folder}/${path}`, text])),
    ),
  };
}

test("full analysis", async () => {
  const service = getLanguageService({
    schemaRequestService: async () => JSON.stringify(PEER_SCHEMA),
    workspaceContext: { resolveRelativePath: (path) => path },
  });
  service.configure({
    validate: true,
    schemas: [{ uri: "inmemory://deployment.json", fileMatch: ["*"], schema: PEER_SCHEMA }],
  });
  let version = 0;
  const validate = (text: string) =>
    service.doValidation(TextDocument.create("file:///deploy.yaml", "yaml", ++version, text), false);
  expect(await validate(deployment(5, "flat")["deploy.yaml"].replace("impl", "implx"))).toHaveLength(1);

  for (const [size, rounds] of [
    [50, 10],
    [1000, 5],
    [10_000, 1],
  ]) {
    const [ours, theirs]: number[][] = [[], []];
    for (const shape of shapesFor(size)) {
      const texts = deployment(size, shape);
      const analyse = () => {
        const { tree } = freshTree(texts);
        return timed(() => expect(new Workspace(tree).diagnostics.length === 0 || shape === "with errors").toBe(true));
      };
      const samples = await interleaved(rounds, analyse, () => timed(() => validate(texts["deploy.yaml"])));
      if (shape === "chained") record("full analysis from text", many(size, "chained resources"), samples[0]);
      ours.push(...samples[0]);
      theirs.push(...samples[1]);
    }
    record("full analysis from text", many(size, "resources"), ours, { name: "yaml-language-server", samples: theirs });
  }
});

test("loading a repository", async () => {
  const text = deployment(10_000, "layered")["deploy.yaml"];
  const load = (count: number) => () => {
    const { tree, folder } = freshTree(withRecipes(count));
    return timed(() =>
      expect(listPackages(tree, new Map([["kit", `${folder}/repository`]])).packages).toHaveLength(count),
    );
  };
  const [small, large, parsing] = await interleaved(5, load(100), load(1000), () =>
    timed(() => parseDocument(text, { uniqueKeys: false })),
  );
  record("load a repository", many(100, "recipes"), small);
  record("load a repository", many(1000, "recipes"), large, {
    name: "1.2 × `yaml` on 10,000 resources",
    samples: parsing.map((each) => each * 1.2),
  });
});

test("layout", async () => {
  const shapeOf = (size: number) => ({
    dense: true,
    boxes: Array.from({ length: size }, () => ({ width: 160, height: 44 })),
    links: Array.from({ length: 2 * size - 2 }, (_, index) => ({
      from: 1 + (index >> 1),
      to: random(1 + (index >> 1)),
      label: { width: 0, height: 0 },
    })),
  });
  const withDagre = ({ boxes, links }) => {
    const graph = new Graph({ multigraph: true }).setGraph({});
    boxes.forEach((box, index) => graph.setNode(String(index), { ...box }));
    links.forEach(({ from, to }, index) => graph.setEdge(String(from), String(to), {}, String(index)));
    layout(graph);
  };
  const shapes = [shapeOf(50), shapeOf(1000), shapeOf(1000)];
  const [ours, theirs] = await interleaved(
    2,
    (round) => timed(() => arrange(shapes[round], "down")),
    (round) => timed(() => withDagre(shapes[round])),
  );
  record("layout", many(1000, "resources"), ours, { name: "dagre", samples: theirs });
  const [large] = await interleaved(2, () => {
    const shape = shapeOf(10_000);
    return timed(() => arrange(shape, "down"));
  });
  record("layout", many(10_000, "resources"), large);

  const draw = (size: number) => {
    const nodes = Array.from({ length: size }, (_, index) => ({
      id: `n${index}`,
      label: `n${index}`,
      detail: "",
      category: `c${random(8)}`,
    }));
    const edges = shapeOf(size).links.map(({ from, to }, index) => ({
      id: `e${index}`,
      from: `n${from}`,
      to: `n${to}`,
      label: "dep",
      style: "plain",
    }));
    return timed(() => [undefined, `n${random(size)}`].map((focus) => drawGraph({ nodes, edges }, { focus })));
  };
  for (const size of [1000, 10_000]) {
    const [samples] = await interleaved(5, () => draw(size));
    record("draw the groups, and one node's surroundings", many(size, "resources"), samples);
  }
});

for (const count of [500, 5000])
  test(`zips of ${count} files`, async () => {
    const texts = withFiles(count);
    const zip = zipOf(texts);
    const { tree } = await readZip(zip);
    const unzip = async () =>
      Promise.all(Object.values((await JSZip.loadAsync(zip)).files).map((file) => file.async("uint8array")));
    const rezip = () => {
      const archive = new JSZip();
      for (const [path, entry] of tree.walk()) if (entry.kind === "file") archive.file(path, entry.bytes);
      return archive.generateAsync({ type: "uint8array", compression: "DEFLATE" });
    };
    const [reading, theirReading, writing, theirWriting] = await interleaved(
      5,
      ...[() => readZip(zip), unzip, () => writeZip(tree), rezip].map((work) => () => timed(work)),
    );
    record("read a zip", many(count, "files"), reading, { name: "JSZip", samples: theirReading });
    record("write a zip", many(count, "files"), writing, { name: "JSZip", samples: theirWriting });
    const [size, theirSize] = [writeZip(tree), await rezip()].map(({ length }) => [length / 1000]);
    record("size of that zip, kB", many(count, "files"), size, { name: "JSZip", samples: theirSize });
  });
