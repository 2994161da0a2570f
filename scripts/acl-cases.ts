// Tries the ACL parser and the canonical writer on the public cases of A3S-Lab/ACL (its `fixtures` folder).
import { deepStrictEqual, notStrictEqual, strictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { reporterFor } from "../src/engine/files/report.ts";
import { FileTree } from "../src/engine/files/tree.ts";
import { type Budgets, RELEASE_BUDGETS } from "../src/engine/release/acl/budgets.ts";
import { canonicalText, digestOf } from "../src/engine/release/acl/canonical.ts";
import { parseAcl } from "../src/engine/release/acl/parse.ts";

type DigestCase = Record<"name" | "input" | "equivalentInput" | "canonical" | "digest", string>;
type Fault = { code: string; span: { start: { line: number; column: number } } };
type FaultCase<Expected> = { name: string; input: string; limits: Record<string, number>; expected: Expected };
type CaseSchema = { blocks: Record<string, { unordered?: boolean; body: CaseSchema }> };
type OrderCases = {
  schema: CaseSchema;
  equivalentCases: DigestCase[];
  orderedCases: Record<"name" | "firstInput" | "secondInput", string>[];
};

const folder = process.argv[2];
if (folder === undefined) throw new Error("Usage: npm run test:acl -- FOLDER");
const read = (path: string): string => readFileSync(join(folder, path), "utf8");
const counts = { passed: 0, failed: 0 };

function attempt(name: string, check: () => void): void {
  try {
    check();
    counts.passed++;
  } catch (thrown) {
    counts.failed++;
    process.stdout.write(`FAIL ${name}: ${String(thrown)}\n`);
  }
}

function canonicalOf(input: string, sets: readonly string[] = []): string {
  const { root, fault } = parseAcl("case.acl", input);
  strictEqual(fault, undefined);
  return canonicalText(root, new Set(sets));
}

function attemptDigest({ name, input, equivalentInput, canonical, digest }: DigestCase, sets?: string[]): void {
  attempt(name, () => {
    for (const text of [input, equivalentInput, canonical]) strictEqual(canonicalOf(text, sets), canonical);
    strictEqual(digestOf(canonicalOf(input, sets)), digest);
  });
}

function attemptFirstError({ name, input, limits }: FaultCase<unknown>, expected: Fault | undefined): void {
  const budgets: Budgets = {
    documentBytes: limits.maxDocumentBytes ?? RELEASE_BUDGETS.documentBytes,
    tokenBytes: limits.maxTokenBytes ?? RELEASE_BUDGETS.tokenBytes,
    nestingDepth: limits.maxNestingDepth ?? RELEASE_BUDGETS.nestingDepth,
    collectionItems: limits.maxCollectionItems ?? RELEASE_BUDGETS.collectionItems,
  };
  attempt(name, () => {
    const { fault } = parseAcl("case.acl", input, budgets);
    const { line = 1, column = 1 } = reporterFor(FileTree.ofTexts({ "case.acl": input })).place(fault?.at);
    const start = expected?.span.start;
    deepStrictEqual(fault && [fault.code, line, column], expected && [expected.code, start?.line, start?.column]);
  });
}

function setsOf({ blocks }: CaseSchema): string[] {
  return Object.entries(blocks).flatMap(([name, { unordered, body }]) => [
    ...(unordered ? [name] : []),
    ...setsOf(body),
  ]);
}

for (const each of JSON.parse(read("canonical/digest-cases.json")) as DigestCase[]) attemptDigest(each);

const order = JSON.parse(read("canonical/schema-block-order-cases.json")) as OrderCases;
const sets = setsOf(order.schema);
for (const each of order.equivalentCases) attemptDigest(each, sets);
for (const { name, firstInput, secondInput } of order.orderedCases)
  attempt(name, () => notStrictEqual(canonicalOf(firstInput, sets), canonicalOf(secondInput, sets)));

const strings = read("canonical/string-values.acl");
attempt("strings stay strings", () => strictEqual(canonicalOf(strings), strings));

for (const each of JSON.parse(read("diagnostics/cases.json")) as FaultCase<Fault>[])
  attemptFirstError(each, each.expected);
for (const each of JSON.parse(read("diagnostics/multi-cases.json")) as FaultCase<{ diagnostics: Fault[] }>[]) {
  // With a budget of no diagnostics, the case does not say what the first error is.
  if (each.limits.maxDiagnostics !== 0) attemptFirstError(each, each.expected.diagnostics[0]);
}

for (const [file, budget, used, code] of [
  ["collection", "collectionItems", 3, "acl.limit.collection_items"],
  ["nested", "nestingDepth", 2, "acl.limit.nesting_depth"],
  ["token", "tokenBytes", 21, "acl.limit.token_bytes"],
] as const) {
  const faultWith = (limit: number): string | undefined =>
    parseAcl(file, read(`limits/${file}.acl`), { ...RELEASE_BUDGETS, [budget]: limit }).fault?.code;
  attempt(`limit of ${file}`, () => deepStrictEqual([faultWith(used), faultWith(used - 1)], [undefined, code]));
}

process.stdout.write(`${counts.passed} passed, ${counts.failed} failed\n`);
process.exitCode = counts.failed === 0 ? 0 : 1;
