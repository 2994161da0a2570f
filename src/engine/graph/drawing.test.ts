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

test("a chain of 10,000 is drawn as groups, and around a node that is searched for", () => {
  const chain = graphOf(
    10_000,
    Array.from({ length: 9999 }, (_, index) => [index, index + 1]),
  );
  const groups = drawGraph(chain, { search: "N5000" });
  expect(groups.nodes.map(({ detail }) => detail)).toEqual(["group of 3,334", "group of 3,333", "group of 3,333"]);
  const part = drawGraph(chain, { focus: groups.matches[0].id });
  expect(part.nodes.map(({ id }) => id)).toEqual(["n4998", "n4999", "n5000", "n5001", "n5002"]);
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
