import { SOURCE_FIELDS } from "../../deploy/catalog/fields.ts";
import { joinPath } from "../../files/path.ts";
import { CONFIG_FILE } from "../../packages/kinds.ts";
import { anything, type Schema } from "../../schema/schema.ts";
import { columnAt, lineBreakOf, lineStart } from "../../text/lines.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Data, isScalarData } from "../../yaml/data.ts";
import { PYYAML } from "../../yaml/dialects/pyyaml.ts";
import { nodeAt, pairsOf, stringOf } from "../../yaml/node.ts";
import { readYaml } from "../../yaml/read.ts";
import { indented, pairLines, type Style, writeFlow, writeKey, writeLines, writeScalar } from "../../yaml/write.ts";
import { styleFor } from "../names/rewrite.ts";
import type { Reading } from "../reading.ts";
import { canBeLoaded, componentField, isInFlow, keySchemaOf, keysOf, optionsFor, type Spot } from "../spot.ts";
import { entriesForList, entriesForMap } from "./entries.ts";
import { type Completions, completionsOf, type Labelled, NO_COMPLETIONS, type Offer } from "./offer.ts";
import { placeholdersAt } from "./placeholders.ts";
import { MARKER, type Probe, probeReference, probeWord } from "./probe.ts";
import { BARE_HOLE, hole, skeletonOf } from "./snippet.ts";
import { choicesAt, choicesByRole } from "./values.ts";

export function completeYaml(workspace: Workspace, reading: Reading, offset: number): Completions {
  if (!reading.schema) return NO_COMPLETIONS;
  const reference = completeReference(workspace, reading, offset);
  const probe = reference ? undefined : probeWord(reading, offset);
  if (!probe) return reference ?? NO_COMPLETIONS;
  const { text } = reading.document;
  const writer = new Writer(text, probe);
  const { spot, word } = probe;
  const offers = spot.onKey ? keyOffers(workspace, probe, writer) : valueOffers(workspace, spot, writer);
  return completionsOf(offers, word, text.slice(word.start, offset));
}

function completeReference(workspace: Workspace, reading: Reading, offset: number): Completions | undefined {
  const probe = probeReference(reading, offset);
  if (!probe) return undefined;
  const { start, end, spot } = probe;
  const { node } = spot;
  const { text } = reading.document;
  // Inside brackets, text that gains a brace needs quotes.
  const needsQuotes = node.kind === "scalar" && node.style === "plain" && isInFlow(spot);
  const stretch = needsQuotes ? { start: node.start, end: node.end - MARKER.length + end - start } : probe;
  const offers = placeholdersAt(workspace, spot).map((choice): Offer => {
    const reference = String(choice.value ?? choice.label);
    const quoted = (): string =>
      writeScalar(
        stringOf(node)!.replace(MARKER, () => reference),
        styleFor(spot.reading),
        true,
      );
    return { ...choice, write: needsQuotes ? quoted : () => reference };
  });
  return completionsOf(offers, stretch, text.slice(stretch.start, offset), text.slice(stretch.start, start));
}

/** Writes at the cursor, in the file's own style. */
class Writer {
  readonly #probe: Probe;
  readonly #style: Style;
  readonly #lineStart: string;
  /** Whether what is written may take lines of its own. */
  readonly #spreads: boolean;

  constructor(text: string, probe: Probe) {
    const { start, inFlow, isValue } = probe.word;
    this.#probe = probe;
    this.#style = styleFor(probe.spot.reading);
    this.#lineStart = lineBreakOf(text) + " ".repeat(columnAt(text, start));
    this.#spreads = inFlow ? this.#style.json && text.slice(lineStart(text, start), start).trim() === "" : !isValue;
  }

  pair(labelled: Labelled, key: string, data: Data): Offer {
    const { hasColon, inFlow } = this.#probe.word;
    const style = this.#style;
    if (hasColon) return { ...labelled, write: () => writeKey(key, style, inFlow) };
    const inOneLine = (): string[] => [`${writeKey(key, style, true)}: ${writeFlow(data, style)}`];
    return this.#offer(labelled, () => (this.#spreads ? pairLines(key, data, style) : inOneLine()));
  }

  value(labelled: Labelled, data: Data): Offer {
    const { inFlow, style: quotes } = this.#probe.word;
    return this.#offer(labelled, () => {
      if (isScalarData(data)) return [writeScalar(data, this.#style, inFlow, quotes)];
      return this.#spreads ? writeLines(data, this.#style) : [writeFlow(data, this.#style)];
    });
  }

  #offer(labelled: Labelled, lines: () => string[]): Offer {
    const { before, after } = this.#probe;
    const write = (): string => {
      const [first = "", ...rest] = lines();
      return [before + first, ...indented(rest, before.length)].join(this.#lineStart) + after;
    };
    return { ...labelled, write };
  }
}

function valueOffers(workspace: Workspace, spot: Spot, writer: Writer): Offer[] {
  const { schema, parent } = spot;
  const isSecret = schema?.type === "text" && schema.secret;
  const references = isSecret
    ? placeholdersAt(workspace, spot).filter(({ label }) => /^..(secret|env):/.test(label))
    : [];
  const isLoadable = canBeLoaded(spot) || (schema?.role === "source" && spot.reading.stack);
  return [
    ...[...choicesAt(workspace, spot), ...references].map((choice) =>
      writer.value(choice, choice.value ?? choice.label),
    ),
    ...(parent?.node.kind === "list" ? entriesForList(parent) : []).map((entry) => writer.value(entry, entry.data)),
    ...(isLoadable && !pairsOf(spot.node).length ? Object.entries(SOURCE_FIELDS) : []).map(([name, { doc }]) =>
      writer.value({ label: `{${name}: …}`, kind: "snippet", doc }, { [name]: hole() }),
    ),
  ];
}

function keyOffers(workspace: Workspace, { spot, word }: Probe, writer: Writer): Offer[] {
  const map = spot.parent!;
  const taken = new Set(keysOf(map.node));
  const isAlone = taken.size === 1;
  const fields = [...fieldsOf(map), ...(isAlone && canBeLoaded(map) ? Object.entries(SOURCE_FIELDS) : [])]
    .filter(([name]) => !taken.has(name))
    .sort(([, a], [, b]) => Number(b.required ?? false) - Number(a.required ?? false))
    .map(([label, field]) => {
      const detail = field.required ? "required" : undefined;
      return writer.pair({ label, kind: "field", detail, doc: field.doc }, label, skeletonOf(field));
    });
  const names = choicesByRole(workspace, spot, keySchemaOf(spot)?.role)
    .concat(overridable(map))
    .filter(({ label }) => !taken.has(label))
    .map((choice) => writer.pair(choice, choice.label, spot.schema ? emptyOf(spot.schema) : BARE_HOLE));
  if (word.hasColon) return [...fields, ...names];

  const entries = entriesForMap(map).map((entry) => writer.pair(entry, entry.key!, entry.data));
  // A word that stands alone may just as well be a value, or the start of a list.
  const values = isAlone ? valueOffers(workspace, map, writer) : [];
  const items = isAlone && !word.inFlow ? entriesForList(map).map((entry) => writer.value(entry, [entry.data])) : [];
  return [...fields, ...entries, ...values, ...items, ...names];
}

/** A named entry may only add to one of an earlier layer, so nothing is required of it. */
function emptyOf(schema: Schema): Data {
  return skeletonOf(schema.type === "record" ? { ...schema, fields: {} } : schema);
}

/** The resources or agents that only other layers have. */
function overridable({ reading, path }: Spot): Labelled[] {
  const section = path.length === 1 && reading.layers?.includes(reading.file) ? path[0] : undefined;
  if ((section !== "resources" && section !== "agents") || reading.layers!.length === 1) return [];
  return [...reading.stack![section].values()].map(({ name, at }) => ({ label: name, kind: "name", detail: at.file }));
}

function fieldsOf(map: Spot): [string, Schema][] {
  const declared = optionsFor(map.schema, "map").flatMap((each) =>
    each.type === "record" ? Object.entries(each.fields) : [],
  );
  if (declared.length > 0 || map.references !== "options") return declared;

  // An overlay has the keys of the config.yaml that it is merged onto.
  const { tree, home } = map.reading;
  const path = joinPath(home!, componentField(map, "kind") ?? "", componentField(map, "source") ?? "", CONFIG_FILE);
  const file = tree.file(path);
  const defaults = nodeAt(file && readYaml(path, file, PYYAML).partial, map.path.slice(map.path.indexOf("config") + 1));
  const doc = `Replaces the default in ${path}.`;
  return pairsOf(defaults).map(({ name, value }) => [
    name,
    value.kind === "map" ? { type: "record", doc, fields: {} } : anything(doc),
  ]);
}
