import type { FileTree } from "../../files/tree.ts";
import { error } from "../../text/diagnostic.ts";
import { type Span, spanOf } from "../../text/span.ts";
import { closestName } from "../../text/suggest.ts";
import type { ScalarNode, YamlNode } from "../../yaml/node.ts";
import type { Report } from "../faults.ts";
import { withChildren } from "../nodes.ts";
import { HIDDEN, type Secret } from "../protocol/secret.ts";
import { type ExpandedScalar, type ExpansionStep, maskOf } from "./expanded.ts";
import { BOARD_SCHEME, type Reference, referencesIn } from "./references.ts";
import { refusal, type Resolution, type Scheme } from "./schemes.ts";

export interface ExpanderOptions {
  /** To find a reference's own place inside its text. */
  readonly tree: FileTree;
  /** `null` is a scheme that is disabled. */
  readonly schemes: ReadonlyMap<string, Scheme | null>;
  /** Resolves what follows a leading `~`. Without it, `~` is plain text. */
  readonly tilde?: Scheme;
  readonly defersBoard: boolean;
  readonly report: Report;
  readonly onExpand?: (node: ExpandedScalar) => void;
}

/** Expands the references in every text value of a tree, once. */
export class Expander {
  readonly #options: ExpanderOptions;
  readonly #texts = new Map<string, string | undefined>();

  constructor(options: ExpanderOptions) {
    this.#options = options;
  }

  readonly expand = (node: YamlNode): YamlNode => {
    if (node.kind !== "scalar") return withChildren(node, this.expand);
    const { value } = node;
    if (typeof value !== "string") return node;
    const { tilde } = this.#options;
    if (tilde && (value === "~" || value.startsWith("~/"))) {
      const whole = {
        start: 0,
        end: value.length,
        scheme: "home",
        path: value.slice(1),
        escaped: false,
        flaw: undefined,
      };
      return this.#replace(node, value, [whole], ({ path }) => tilde(path));
    }
    if (!value.includes("${")) return node;
    const references = referencesIn(value).filter((reference) => !this.#isDeferred(reference));
    return references.length === 0 ? node : this.#replace(node, value, references, this.#resolve);
  };

  #textOf(file: string): string | undefined {
    if (!this.#texts.has(file)) this.#texts.set(file, this.#options.tree.text(file));
    return this.#texts.get(file);
  }

  #isDeferred({ scheme, flaw }: Reference): boolean {
    return scheme === BOARD_SCHEME && flaw === undefined && this.#options.defersBoard;
  }

  #replace(
    node: ScalarNode,
    written: string,
    references: readonly Reference[],
    resolve: (reference: Reference, written: string) => Resolution,
  ): ExpandedScalar {
    const locate = referenceLocator(this.#textOf(node.file), node);
    let value = "";
    let masked = "";
    let known = true;
    let copied = 0;
    let secret: Secret | undefined;
    const steps = references.map((each): ExpansionStep => {
      const reference = written.slice(each.start, each.end);
      const resolution = resolve(each, written);
      const { variable, fault } = resolution;
      const text = resolution.secret ? HIDDEN : resolution.text;
      const at = locate(reference);
      if (fault) this.#options.report(error(fault.code, fault.message, at));

      const before = written.slice(copied, each.start - Number(each.escaped));
      const shown = variable === undefined ? (text ?? reference) : maskOf(variable);
      value += before + (text ?? shown);
      masked += before + shown;
      known &&= text !== undefined;
      secret ??= resolution.secret;
      copied = each.end;
      return { reference, scheme: each.escaped ? "escape" : each.scheme, text, variable, at };
    });
    const rest = written.slice(copied);
    const { kind, file, start, end, style, alias } = node;
    const expansion = { written, masked: masked + rest, known, secret, steps };
    const expanded = { kind, file, start, end, style, alias, value: value + rest, expansion };
    this.#options.onExpand?.(expanded);
    return expanded;
  }

  readonly #resolve = ({ start, end, scheme, path, escaped, flaw }: Reference, written: string): Resolution => {
    if (flaw === "unterminated")
      return refusal("deploy.bad-reference", "This ${ is never closed. End the reference with }.");
    if (flaw === "nested")
      return refusal("deploy.bad-reference", "A reference cannot hold another ${. Write them one after the other.");
    if (escaped) return { text: written.slice(start, end) };
    const resolver = this.#options.schemes.get(scheme);
    if (resolver === null) return disabledScheme(scheme);
    if (!resolver)
      return refusal("deploy.unknown-scheme", `Unknown reference scheme "${scheme}". ${this.#advice(scheme)}`);
    const resolution = resolver(path);
    if (!resolution.secret || end - start === written.length) return resolution;
    return refusal(
      "deploy.secret-in-text",
      `\${${scheme}:${path}} must be the whole value. Keep the text around it in the secret itself.`,
    );
  };

  #advice(scheme: string): string {
    const { schemes, defersBoard } = this.#options;
    const usable = [...schemes.keys()].filter((name) => schemes.get(name)).concat(defersBoard ? BOARD_SCHEME : []);
    const meant = closestName(scheme, usable);
    if (meant) return `Did you mean "${meant}"?`;
    if (defersBoard && scheme.startsWith("board.")) return `Write \${board:${scheme.slice("board.".length)}}.`;
    return `Use ${usable.map((name) => `\${${name}:…}`).join(", ")}, or write \\\${ for the text itself.`;
  }
}

export function disabledScheme(scheme: string): Resolution {
  return refusal("deploy.disabled-scheme", `The reference scheme "${scheme}" is disabled. Write the value itself.`);
}

/** Finds a scalar's references in its source, in turn. One that quoting or folding disguises is the whole scalar. */
export function referenceLocator(fileText: string | undefined, node: ScalarNode): (reference: string) => Span {
  const { file, start, end } = node;
  const source = fileText?.slice(start, end) ?? "";
  let searched = 0;
  return (reference) => {
    const found = source.indexOf(reference, searched);
    searched = found < 0 ? source.length : found + reference.length;
    return found < 0 ? spanOf(node) : { file, start: start + found, end: start + searched };
  };
}
