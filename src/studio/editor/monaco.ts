import * as monaco from "monaco-editor/editor";
import "monaco-editor/editor/contrib/gotoSymbol/browser/goToCommands";
import "monaco-editor/editor/contrib/suggest/browser/suggestController";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import "monaco-editor/features/bracketMatching/register";
import "monaco-editor/features/clipboard/register";
import "monaco-editor/features/codeAction/register";
import "monaco-editor/features/codeEditor/register";
import "monaco-editor/features/codicon/register";
import "monaco-editor/features/comment/register";
import "monaco-editor/features/contextmenu/register";
import "monaco-editor/features/diffEditor/register";
import "monaco-editor/features/documentSymbols/register";
import "monaco-editor/features/find/register";
import "monaco-editor/features/folding/register";
import "monaco-editor/features/gotoError/register";
import "monaco-editor/features/gotoLine/register";
import "monaco-editor/features/gotoSymbol/register";
import "monaco-editor/features/hover/register";
import "monaco-editor/features/linesOperations/register";
import "monaco-editor/features/multicursor/register";
import "monaco-editor/features/quickOutline/register";
import "monaco-editor/features/readOnlyMessage/register";
import "monaco-editor/features/referenceSearch/register";
import "monaco-editor/features/rename/register";
import "monaco-editor/features/snippet/register";
import "monaco-editor/features/toggleTabFocusMode/register";
import "monaco-editor/features/wordOperations/register";
import "monaco-editor/languages/definitions/javascript/register";
import "monaco-editor/languages/definitions/markdown/register";
import "monaco-editor/languages/definitions/python/register";
import "monaco-editor/languages/definitions/shell/register";
import "monaco-editor/languages/definitions/yaml/register";
import type { Range } from "../../engine/text/lines.ts";
import { registerAcl } from "../release/acl-language.ts";
import { useDark } from "../state/theme.ts";

// The only module that imports Monaco. Whatever imports this one must itself be loaded lazily.
export { monaco };

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

/** JSON is highlighted as the YAML that it also is, which spares a second language and its worker. */
monaco.languages.register({ id: "yaml", extensions: [".json"] });
registerAcl(monaco.languages);

/** Monaco takes only plain hex colours, so each token is resolved through the page. */
function colour(token: string): string {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(--${token})`;
  const channels = getComputedStyle(probe).color.match(/\d+/g) ?? [];
  probe.remove();
  return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, "0")).join("")}`;
}

const TOKEN_COLOURS = {
  type: "accent",
  string: "text",
  "string.yaml": "text",
  "string.acl": "teal",
  number: "orange",
  keyword: "violet",
  comment: "muted",
  namespace: "pink",
  tag: "pink",
  delimiter: "muted",
  operators: "muted",
};

const EDITOR_COLOURS = {
  "editor.background": "surface",
  "editor.foreground": "text",
  "editor.lineHighlightBackground": "surface-sunken",
  "editorLineNumber.foreground": "muted",
  "editorLineNumber.activeForeground": "text",
  "editorLineNumber.dimmedForeground": "muted",
  "editorIndentGuide.background1": "border",
  "editorError.foreground": "error",
  "editorWarning.foreground": "warning",
  "editorInfo.foreground": "accent",
  "editorBracketMatch.background": "accent-soft",
  "editorBracketMatch.border": "border-strong",
  "editorBracketHighlight.unexpectedBracket.foreground": "muted",
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((depth) => [`editorBracketHighlight.foreground${depth}`, "muted"])),
  "editorWidget.background": "surface-raised",
  "editorWidget.border": "border-strong",
  "editorSuggestWidget.selectedBackground": "accent-soft",
  "editorSuggestWidget.selectedForeground": "text",
  "editorSuggestWidget.selectedIconForeground": "accent",
  "editorSuggestWidget.focusHighlightForeground": "accent",
  "list.highlightForeground": "accent",
  "peekView.border": "border-strong",
  "peekViewTitle.background": "surface-sunken",
  "peekViewEditor.background": "surface-sunken",
  "peekViewResult.background": "surface-raised",
  "diffEditor.insertedLineBackground": "success-soft",
  "diffEditor.removedLineBackground": "error-soft",
  "diffEditor.unchangedRegionBackground": "surface-sunken",
};

function applyTheme(dark: boolean): void {
  monaco.editor.defineTheme("drydock", {
    base: dark ? "vs-dark" : "vs",
    inherit: true,
    rules: Object.entries(TOKEN_COLOURS).map(([token, name]) => ({ token, foreground: colour(name) })),
    colors: {
      ...Object.fromEntries(Object.entries(EDITOR_COLOURS).map(([key, name]) => [key, colour(name)])),
      // Translucent, so that the marks of faults show through.
      "scrollbarSlider.background": `${colour("muted")}30`,
      "scrollbarSlider.hoverBackground": `${colour("muted")}60`,
      "scrollbarSlider.activeBackground": `${colour("muted")}80`,
    },
  });
  monaco.editor.setTheme("drydock");
}

applyTheme(useDark.getState());
useDark.subscribe(applyTheme);

const FONT = '12px "JetBrains Mono Variable"';
// The font is there as a rule, and a needless `load` here makes V8 parse all of Monaco again for a stack trace.
if (!document.fonts.check(FONT)) void document.fonts.load(FONT).then(() => monaco.editor.remeasureFonts());

export const EDITOR_OPTIONS = {
  automaticLayout: true,
  fontFamily: '"JetBrains Mono Variable", ui-monospace, monospace',
  fontSize: 12.5,
  lineHeight: 20,
  lineNumbersMinChars: 4,
  minimap: { enabled: false },
  padding: { top: 8, bottom: 8 },
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, verticalSliderSize: 6, horizontalScrollbarSize: 6, useShadows: false },
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  fixedOverflowWidgets: true,
  // Monaco would otherwise offer to strip these from the user's file.
  unusualLineTerminators: "off",
} satisfies monaco.editor.IEditorOptions;

export function toMonacoRange({ from, to }: Range): monaco.Range {
  return new monaco.Range(from.line, from.column, to.line, to.column);
}

export function fromMonacoRange(range: monaco.IRange): Range {
  return {
    from: { line: range.startLineNumber, column: range.startColumn },
    to: { line: range.endLineNumber, column: range.endColumn },
  };
}
