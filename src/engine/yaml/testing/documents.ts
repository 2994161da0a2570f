import fc from "fast-check";

// Random YAML and JSON as people write it. Each comment is `# note N;` with an N of its own.

const KEYS = ["a", "b", "name", "模型", "two words", "'q'", '"k"', "__proto__"];
const SCALARS = [
  "x",
  "1",
  "2.5",
  "true",
  "null",
  "no",
  "010",
  "'it''s'",
  '"a\\nb # c"',
  "𠮷🚀",
  "two words",
  "!!str 5",
];
const BLOCK_SCALARS = [
  ["|", "one", "two"],
  [">-", "one", "", "two"],
  ["|+", "one", ""],
  ["|-", "# text"],
];

const rarely = fc.nat(4).map((n) => n === 4);
const layout = fc.record({
  anchor: rarely,
  blankAbove: rarely,
  commentAbove: rarely,
  commentAfter: rarely,
  flow: rarely,
  spread: rarely,
  indent: fc.constantFrom(2, 1, 3, 4, 0),
});

const shapes = fc.letrec((tie) => ({
  node: fc.oneof(
    { maxDepth: 3 },
    fc.record({ layout, scalar: fc.constantFrom(...SCALARS, "") }),
    fc.record({ layout, block: fc.constantFrom(...BLOCK_SCALARS) }),
    fc.record({ layout, alias: fc.nat(5) }),
    fc.record({ layout, items: fc.array(tie("node"), { maxLength: 3 }) }),
    { arbitrary: tie("map"), weight: 2 },
  ),
  map: fc.record({
    layout,
    merges: rarely,
    pairs: fc.uniqueArray(fc.tuple(fc.constantFrom(...KEYS), tie("node")), { maxLength: 4, selector: ([key]) => key }),
  }),
}));

class Printer {
  comments = 0;
  anchors = [];
  named = 0;

  comment(wanted) {
    return wanted ? ` # note ${++this.comments};` : "";
  }

  /** The entries of a collection, each with what leads it. Merged maps are only those that are complete already. */
  entries(node) {
    if (node.items) return node.items.map((item) => ["", item]);
    const merged = node.merges ? this.anchors.findLastIndex(({ isMap }) => isMap) : -1;
    const pairs = node.pairs.map(([key, value]) => [`${key}:`, value]);
    return merged < 0 ? pairs : [["<<:", { layout: node.layout, alias: merged }], ...pairs];
  }

  /** What follows a key's colon or a dash that stands at `column`. */
  value(node, column, { inFlow = false, inMap = false } = {}) {
    const { anchor, commentAfter } = node.layout;
    const after = () => this.comment(commentAfter && !inFlow);
    if ("alias" in node) {
      const target = this.anchors[node.alias % this.anchors.length];
      return ` ${target ? `*${target.name}` : "x"}${after()}`;
    }
    const name = anchor && node.scalar !== "" ? `n${++this.named}` : undefined;
    const lead = name ? ` &${name}` : "";
    let text;
    if ("scalar" in node) text = `${lead} ${node.scalar || (inFlow ? "~" : "")}`.trimEnd() + after();
    else if (node.block && inFlow) text = `${lead} x`;
    else if (node.block) {
      const [header, ...lines] = node.block;
      const indent = " ".repeat(column + (node.layout.indent || 2));
      text = `${lead} ${header}${after()}${lines.map((line) => `\n${line && indent + line}`).join("")}`;
    } else if (inFlow || node.layout.flow || this.entries(node).length === 0) {
      text = `${lead} ${this.flow(node, column + 2)}${after()}`;
    } else if (!inMap && !name && !node.layout.spread) {
      text = ` ${this.block(node, column + 2, true).trimStart()}`;
    } else {
      text = lead + after() + this.block(node, column + (node.layout.indent || (node.items && inMap ? 0 : 2)));
    }
    if (name) this.anchors.push({ name, isMap: "pairs" in node });
    return text;
  }

  block(node, column, compact = false) {
    const newLine = `\n${" ".repeat(column)}`;
    const lines = this.entries(node).map(([key, child], index) => {
      const { blankAbove, commentAbove } = compact && index === 0 ? {} : child.layout;
      const above = (blankAbove ? "\n" : "") + (commentAbove ? newLine + this.comment(true).trim() : "");
      return above + newLine + (key || "-") + this.value(child, column, { inMap: key !== "" });
    });
    return lines.join("");
  }

  flow(node, column) {
    const newLine = node.layout.spread ? `\n${" ".repeat(column)}` : "";
    const entries = this.entries(node).map(([key, child], index, all) => {
      const entry = (key + this.value(child, column, { inFlow: true })).trim();
      const comma = index < all.length - 1 ? "," : "";
      return newLine + entry + comma + (newLine ? this.comment(child.layout.commentAfter) : comma && " ");
    });
    const [open, close] = node.items ? "[]" : "{}";
    return open + entries.join("") + newLine + close;
  }
}

function yamlOf(root) {
  const printer = new Printer();
  const head = root.layout.commentAbove ? `${printer.comment(true).trim()}\n` : "";
  const body = printer.block(root, 0).slice(1);
  return (
    head +
    (root.layout.anchor ? "---\n" : "") +
    body +
    (root.layout.commentAfter ? `\n${printer.comment(true).trim()}` : "")
  );
}

const json = fc
  .tuple(
    fc.dictionary(fc.constantFrom(...KEYS), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 4 }),
    fc.constantFrom(2, 4, 0, "\t"),
  )
  .map(([value, indent]) => JSON.stringify(value, undefined, indent));

export const documents = fc
  .record({
    body: fc.oneof({ arbitrary: shapes.map.map(yamlOf), weight: 5 }, json),
    lineBreak: fc.constantFrom("\n", "\r\n"),
    end: fc.constantFrom("\n", "", "\n\n"),
  })
  .map(({ body, lineBreak, end }) => (body + end).replaceAll("\n", lineBreak));
