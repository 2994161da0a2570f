import fc from "fast-check";
import { expect, test } from "vitest";
import { drawGraph } from "./drawing.ts";

function graphOf(size, links) {
  const nodes = Array.from({ length: size }, (_, index) => ({
    id: `n${index}`,
    label: `n${index}`,
    detail: "",
    category: `c${index % 3}`,
  }));
  const edges = links.map(([from, to], index) => ({
    id: `e${index}`,
    from: `n${from % size}`,
    to: `n${to % size}`,
    label: "dep",
    style: "plain",
  }));
  return { nodes, edges };
}

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

test.each([
  ["small", 12, 0, 15],
  ["large", 100, 140, 200],
])(
  "in a %s graph, with loops or not, no two nodes overlap and every edge has a path",
  (_, size, minLength, maxLength) => {
    const links = fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength, maxLength });
    fc.assert(
      fc.property(links, fc.constantFrom("down", "right"), (pairs, direction) => {
        const { nodes, edges } = drawGraph(graphOf(size, pairs), { direction });
        expect(nodes.filter((a, index) => nodes.slice(index + 1).some((b) => overlap(a, b)))).toEqual([]);
        expect(edges.filter(({ path }) => path.includes("NaN"))).toEqual([]);
      }),
      { numRuns: 30 },
    );
  },
);

const chainOf = (size) =>
  graphOf(
    size,
    Array.from({ length: size - 1 }, (_, index) => [index, index + 1]),
  );

test("a large graph is drawn around a node that is searched for, or around an edge", () => {
  const chain = chainOf(10_000);
  const around = (focus) => drawGraph(chain, { focus }).nodes.map(({ id }) => id);
  const { matches } = drawGraph(chain, { search: "N5000" });
  expect(around(matches[0].id)).toEqual(["n4998", "n4999", "n5000", "n5001", "n5002"]);
  expect(around("e5000")).toEqual(["n4998", "n4999", "n5000", "n5001", "n5002", "n5003"]);
});

test("a large category is split, a small one is not, and edges between groups are counted", () => {
  const { nodes, edges } = chainOf(1002);
  const graph = { nodes: nodes.map((node, index) => ({ ...node, category: index < 1000 ? "app" : "tool" })), edges };
  const groups = drawGraph(graph, {});
  expect(groups.nodes.slice(-2).map(({ label, detail }) => [label, detail])).toEqual([
    ["app 876–1,000", "n875 … n999"],
    ["tool", "group of 2"],
  ]);
  expect(groups.edges.map(({ label }) => label)).toEqual(Array(8).fill("1"));
  expect(drawGraph(graph, { focus: groups.nodes[1].id })).toMatchObject({ scope: "groups", coveredNodes: 125 });
});

test("a group bears the worst fault of its members", () => {
  const graph = chainOf(200);
  graph.nodes[0].fault = { severity: "info", message: "A note." };
  graph.nodes[3].fault = { severity: "warning", message: "A warning." };
  expect(drawGraph(graph, {}).nodes[0].fault).toEqual(graph.nodes[3].fault);
});

test("the marks on groups lead down to any node", () => {
  fc.assert(
    fc.property(fc.integer({ min: 151, max: 3000 }), fc.nat(), (size, place) => {
      const graph = chainOf(size);
      const marked = Object.assign(graph.nodes[place % size], { fault: { severity: "error" }, change: "added" });
      const follow = (focus) => {
        const { nodes, scope } = drawGraph(graph, { focus });
        const { id } = nodes.find(({ fault, change }) => fault && change);
        return scope === "groups" ? follow(id) : id;
      };
      expect(follow(undefined)).toBe(marked.id);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("a tree that shares one leaf is drawn without a crossing, and a loop leads back", () => {
  const { nodes, edges } = drawGraph(
    graphOf(6, [
      [0, 3],
      [1, 2],
      [1, 3],
      [1, 4],
      [4, 5],
      [5, 4],
    ]),
    { direction: "down" },
  );
  const isLeftOf = (a, b) => nodes[a].x < nodes[b].x;
  expect([isLeftOf(3, 2), isLeftOf(3, 4)]).toEqual([isLeftOf(0, 1), isLeftOf(0, 1)]);
  expect(edges.filter(({ leadsBack }) => leadsBack).map(({ from, to }) => `${from} ${to}`)).toEqual(["n5 n4"]);
});
