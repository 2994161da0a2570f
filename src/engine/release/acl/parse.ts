import { type Diagnostic, error, warning } from "../../text/diagnostic.ts";
import { type Span, spanOf } from "../../text/span.ts";
import { utf8Length } from "../../text/utf8.ts";
import { type Budgets, overBudget, RELEASE_BUDGETS } from "./budgets.ts";
import { type Token, tokensOf } from "./tokens.ts";
import { type AclBlock, type AclBody, type AclValue, headerOf, spanning } from "./tree.ts";

export interface AclDocument {
  /** After a fault, what was read before it: for the editor, never for a verdict. */
  readonly root: AclBody;
  /** The reference stops at its first. The code is the `acl.limit.*` or `acl.parse.*` detail. */
  readonly fault?: Diagnostic;
  /** What the reference misreads in silence. */
  readonly warnings: readonly Diagnostic[];
  readonly used: Budgets;
}

/** Reads ACL exactly as forgivingly as the reference does. Never throws on bad input. */
export function parseAcl(file: string, text: string, limits = RELEASE_BUDGETS): AclDocument {
  const parser = new Parser(limits);
  const { root, warnings, used } = parser;
  try {
    parser.read(file, text);
    return { root, warnings, used };
  } catch (thrown) {
    if (!(thrown instanceof Stopped)) throw thrown;
    return { root, warnings, used, fault: thrown.fault };
  }
}

class Stopped extends Error {
  readonly fault: Diagnostic;

  constructor(fault: Diagnostic) {
    super(fault.message);
    this.fault = fault;
  }
}

/**
 * A stray `]` lowers the count of brackets, so the budgets do not bound how deep values nest. A rule therefore yields
 * each body or list that it meets to `run`, which keeps them on a stack of its own.
 */
type Rule<Result = void> = Generator<Rule, Result, void>;

function run(rule: Rule): void {
  const stack = [rule];
  while (stack.length > 0) {
    const step = stack.at(-1)!.next();
    if (step.done) stack.pop();
    else stack.push(step.value);
  }
}

class Parser {
  readonly root: AclBody = { attributes: [], blocks: [] };
  readonly warnings: Diagnostic[] = [];
  readonly used = { documentBytes: 0, tokenBytes: 0, nestingDepth: 0, collectionItems: 0 };
  private readonly limits: Budgets;
  private tokens: readonly Token[] = [];
  private position = 0;
  private openBlocks = 0;

  constructor(limits: Budgets) {
    this.limits = limits;
  }

  read(file: string, text: string): void {
    this.spend("documentBytes", utf8Length(text), { file });
    this.tokens = [...tokensOf(file, text, (found) => this.warnings.push(found))];
    for (const token of this.tokens) this.spend("tokenBytes", utf8Length(text.slice(token.start, token.end)), token);
    let depth = 0;
    for (const token of this.tokens) {
      if (["{", "[", "("].includes(token.kind)) this.spend("nestingDepth", ++depth, token);
      else if (["}", "]", ")"].includes(token.kind)) depth = Math.max(depth - 1, 0);
    }
    run(this.document());
  }

  private *document(): Rule {
    for (let count = 1; this.afterGap().kind !== "end"; count++) {
      this.spend("collectionItems", count, this.peek());
      if (this.peek().kind !== "word")
        this.stop("unexpected_token", "A name is expected here. Is there a closing brace too many?", this.peek());
      yield* this.assigns(1) ? this.attribute(this.root) : this.block(this.root, true);
    }
  }

  private *attribute(parent: AclBody): Rule {
    const name = this.take();
    this.take();
    this.afterGap();
    parent.attributes.push({ name, value: yield* this.value() });
  }

  private *block(parent: AclBody, counted: boolean): Rule {
    const block: AclBlock = { name: this.take(), labels: [], attributes: [], blocks: [] };
    parent.blocks.push(block);
    if (counted) this.spend("nestingDepth", ++this.openBlocks, block.name);
    while (this.peek().kind === "string") {
      this.spend("collectionItems", block.labels.length + 1, this.peek());
      block.labels.push(this.take());
    }
    if (this.afterGap().kind === "{") block.open = this.take();
    else this.warn("brace", "This block has no opening brace. Add { after its name and label.", headerOf(block));
    yield this.body(block);
    if (this.peek().kind === "}") block.close = this.take();
    else this.warn("brace", "This block is closed only by the end of the file. Add its }.", headerOf(block));
    if (counted) this.openBlocks--;
  }

  /** Stops before the closing brace or the end. */
  private *body(body: AclBody): Rule {
    const named = new Set<string>();
    for (let token = this.afterGap(); token.kind !== "}" && token.kind !== "end"; token = this.afterGap()) {
      const next = this.peek(1);
      if (token.kind !== "word" || !["=", ":", "string", "{", "word"].includes(next.kind)) {
        this.skip();
        continue;
      }
      this.spend("collectionItems", body.attributes.length + body.blocks.length + 1, token);
      if (this.assigns(1)) {
        if (named.has(token.text))
          this.warn("duplicate_attribute", `This ${token.text} overrides an earlier one. Remove one of them.`, token);
        named.add(token.text);
        yield* this.attribute(body);
      } else if (next.kind === "word" && this.assigns(2)) {
        this.stop("expected_token", "A stray word stands before this attribute. Remove it, or quote it.", next);
      } else {
        yield* this.block(body, next.kind !== "{");
      }
    }
  }

  private skip(): void {
    const token = this.take();
    if (token.kind === "{")
      this.warn("brace", "Runtimes ignore this brace. A block's { belongs on the line of its name.", token);
    else this.warn("ignored_token", "Runtimes ignore this. Remove it, or quote the value that it is part of.", token);
  }

  private *value(): Rule<AclValue> {
    const token = this.take();
    const at = spanOf(token);
    const items: AclValue[] = [];
    switch (token.kind) {
      case "string":
      case "keyword":
        return { kind: token.kind, value: token.text, ...at };
      case "number":
        // What only looks like a number, such as `8080e`, is 0.
        return { kind: "number", value: Number(token.text) || 0, ...at };
      case "[":
        yield this.items(items);
        return { kind: "list", items, ...spanning(token, this.take()) };
      case "{":
        return yield* this.object(token);
      case "word": {
        const { kind } = this.afterGap();
        if (kind !== "(" && kind !== "{") return { kind: "string", value: token.text, ...at };
        this.take();
        if (kind === "{") return yield* this.object(token);
        yield this.callArguments(items);
        return { kind: "call", name: token.text, items, ...spanning(token, this.take()) };
      }
      case "end":
        return this.stop("unexpected_eof", "The file ends where a value or a closing bracket is due.", token);
      default:
        return this.stop("unexpected_token", "A value is expected here. Is a value or a ] missing?", token);
    }
  }

  private *object(first: Token): Rule<AclValue> {
    const body: AclBody = { attributes: [], blocks: [] };
    yield this.body(body);
    return { kind: "object", body, ...spanning(first, this.take()) };
  }

  private *items(items: AclValue[]): Rule {
    let afterItem = false;
    for (let token = this.afterGap(); token.kind !== "]"; token = this.afterGap()) {
      if (token.kind === ",") {
        if (!afterItem) this.warn("ignored_token", "This comma follows no item. Remove it.", token);
        this.take();
      } else {
        if (token.kind !== "end") this.spend("collectionItems", items.length + 1, token);
        items.push(yield* this.value());
        if (afterItem) this.warn("missing_comma", "This is read as a separate item. Put a comma before it.", token);
      }
      afterItem = token.kind !== ",";
    }
  }

  private *callArguments(items: AclValue[]): Rule {
    if (this.afterGap().kind === ")") return;
    for (;;) {
      this.spend("collectionItems", items.length + 1, this.afterGap());
      items.push(yield* this.value());
      const next = this.afterGap();
      if (next.kind === ")") return;
      if (next.kind !== ",") this.stop("expected_token", "A comma or a ) is expected here.", next);
      this.take();
    }
  }

  private peek(ahead = 0): Token {
    return this.tokens[this.position + ahead] ?? this.tokens.at(-1)!;
  }

  private take(): Token {
    const token = this.peek();
    this.position++;
    return token;
  }

  private afterGap(): Token {
    while (this.peek().kind === "newline" || this.peek().kind === "comment") this.position++;
    return this.peek();
  }

  private assigns(ahead: number): boolean {
    return this.peek(ahead).kind === "=" || this.peek(ahead).kind === ":";
  }

  private spend(budget: keyof Budgets, amount: number, at: Span | { file: string }): void {
    this.used[budget] = Math.max(this.used[budget], amount);
    if (amount > this.limits[budget]) throw new Stopped(overBudget(budget, this.limits, at));
  }

  private stop(detail: string, message: string, at: Span): never {
    throw new Stopped(error(`acl.parse.${detail}`, message, at));
  }

  private warn(detail: string, message: string, at: Span): void {
    this.warnings.push(warning(`acl.${detail}`, message, at));
  }
}
