import type { Labelled } from "../../engine/assist/completion/offer.ts";
import type { Diagnostic } from "../../engine/text/diagnostic.ts";
import type { EditorCursor, Location, OutlineRow } from "../../worker/engine/queries/assist.ts";
import { applyFix } from "../problems/apply-fix.ts";
import { ask } from "../session/engine.ts";
import { perform } from "../session/perform.ts";
import { revealRange } from "../state/cursor.ts";
import { useScreen } from "../state/screen.ts";
import { modelOf, pathOf } from "./models.ts";
import { fromMonacoRange, monaco, toMonacoRange } from "./monaco.ts";

// Monaco's providers, each one question to the engine. Changes go through `perform`, so one undo takes them whole.

type Model = monaco.editor.ITextModel;

const { languages } = monaco;
const { CompletionItemKind, CompletionItemInsertTextRule, SymbolKind } = languages;
const FILES = { scheme: "workspace" };
const APPLY_FIX = "drydock.applyFix";
const COMPLETE_AGAIN = { id: "editor.action.triggerSuggest", title: "Suggest" };

const COMPLETION_KINDS: Record<Labelled["kind"], monaco.languages.CompletionItemKind> = {
  field: CompletionItemKind.Field,
  value: CompletionItemKind.EnumMember,
  name: CompletionItemKind.Variable,
  file: CompletionItemKind.File,
  folder: CompletionItemKind.Folder,
  snippet: CompletionItemKind.Snippet,
};
const SYMBOL_KINDS = { map: SymbolKind.Object, list: SymbolKind.Array, scalar: SymbolKind.Field };

function cursorOf({ uri }: Model, { lineNumber, column }: monaco.Position): EditorCursor {
  return { path: pathOf(uri)!, position: { line: lineNumber, column }, stack: useScreen.getState().stack };
}

/** Markdown that shows exactly this text: no emphasis, link or image. */
function asText(text: string): string {
  return text
    .replace(/[!-/:-@[-`{-~]/g, "\\$&")
    .replace(/\s+/g, " ")
    .trim();
}

/** Monaco shows a place only in a file that has a model. */
async function toLocations(found: readonly Location[]): Promise<monaco.languages.Location[]> {
  const paths = [...new Set(found.map(({ path }) => path))];
  const models = new Map(await Promise.all(paths.map(async (path) => [path, await modelOf(path)] as const)));
  return found.flatMap(({ path, range }) => {
    const model = models.get(path);
    return model ? { uri: model.uri, range: toMonacoRange(range) } : [];
  });
}

function toSymbol({ name, detail, kind, range, nameRange, children }: OutlineRow): monaco.languages.DocumentSymbol {
  return {
    name: name.trim() || '""',
    detail,
    kind: SYMBOL_KINDS[kind],
    tags: [],
    range: toMonacoRange(range),
    selectionRange: toMonacoRange(nameRange),
    children: children.map(toSymbol),
  };
}

export function registerLanguage(): void {
  languages.registerCompletionItemProvider(FILES, {
    triggerCharacters: [" ", "$", '"'],
    async provideCompletionItems(model, position, { triggerCharacter }) {
      // A space opens the list only where a value is due, not while indenting or writing a sentence.
      const before = model.getLineContent(position.lineNumber).slice(0, position.column - 1);
      if (triggerCharacter === " " && !/[:=] $/.test(before)) return undefined;
      if (triggerCharacter === '"' && !/(^|[\s[{,])"$/.test(before)) return undefined;
      const { items, incomplete } = await ask("completions", cursorOf(model, position));
      const suggestions = items.map(({ label, kind, detail, doc, text, filter, again, range }, index) => ({
        label: { label, description: detail },
        kind: COMPLETION_KINDS[kind],
        documentation: doc,
        insertText: text,
        insertTextRules: CompletionItemInsertTextRule.InsertAsSnippet | CompletionItemInsertTextRule.KeepWhitespace,
        filterText: filter,
        sortText: String(index).padStart(3, "0"),
        range: toMonacoRange(range),
        command: again ? COMPLETE_AGAIN : undefined,
      }));
      return { suggestions, incomplete };
    },
  });

  languages.registerHoverProvider(FILES, {
    async provideHover(model, position) {
      const found = await ask("hover", cursorOf(model, position));
      if (!found) return undefined;
      const title = asText(found.title);
      const value = [title && `**${title}**`, ...found.lines.map(asText)].join("\n\n");
      return { range: toMonacoRange(found.range), contents: [{ value }] };
    },
  });

  languages.registerDefinitionProvider(FILES, {
    provideDefinition: async (model, position) => toLocations(await ask("definitions", cursorOf(model, position))),
  });

  languages.registerReferenceProvider(FILES, {
    provideReferences: async (model, position) => toLocations(await ask("references", cursorOf(model, position))),
  });

  monaco.editor.registerEditorOpener({
    openCodeEditor(_, uri, place) {
      const path = pathOf(uri);
      if (path === undefined) return false;
      const range = place && ("lineNumber" in place ? monaco.Range.fromPositions(place) : place);
      revealRange(path, range && fromMonacoRange(range));
      return true;
    },
  });

  languages.registerRenameProvider(FILES, {
    async resolveRenameLocation(model, position) {
      const target = await ask("renameTarget", cursorOf(model, position));
      return typeof target === "string"
        ? { text: "", range: monaco.Range.fromPositions(position), rejectReason: target }
        : { text: target.name, range: toMonacoRange(target.range) };
    },
    async provideRenameEdits(model, position, name) {
      await perform("renameAtCursor", { ...cursorOf(model, position), name });
      return { edits: [] };
    },
  });

  languages.registerDocumentSymbolProvider(FILES, {
    provideDocumentSymbols: async ({ uri }) => (await ask("outline", { path: pathOf(uri)! })).map(toSymbol),
  });

  monaco.editor.registerCommand(APPLY_FIX, (_, problem: Diagnostic, title: string) => applyFix(problem, title));
  languages.registerCodeActionProvider(FILES, {
    async provideCodeActions({ uri }, range) {
      const fixes = await ask("fixesIn", { path: pathOf(uri)!, range: fromMonacoRange(range) });
      const actions = fixes.map(({ problem, title }) => ({
        title,
        kind: "quickfix",
        command: { id: APPLY_FIX, title, arguments: [problem, title] },
      }));
      return { actions, dispose() {} };
    },
  });
}
