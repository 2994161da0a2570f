import type { monaco } from "../editor/monaco.ts";

/** Colours ACL as its lexer reads it: a single / starts a comment too, and a string ends with its line. */
export function registerAcl(languages: typeof monaco.languages): void {
  languages.register({ id: "acl", extensions: [".acl"], aliases: ["ACL"] });
  languages.setMonarchTokensProvider("acl", {
    unicode: true,
    tokenizer: {
      root: [
        [/[#/].*/, "comment"],
        [/"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?/, "string"],
        [/(?:true|false|null)(?![_\p{L}\p{N}])/u, "keyword"],
        [/[_\p{L}][_\p{L}\p{N}]*(?=\s*(?:[=:]|\+=))/u, "type"],
        [/[_\p{L}][_\p{L}\p{N}]*/u, "keyword"],
        [/-?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?/, "number"],
        [/[{}[\](),=:]|\+=/, "delimiter"],
      ],
    },
  });
  const brackets: monaco.languages.CharacterPair[] = [
    ["{", "}"],
    ["[", "]"],
    ["(", ")"],
  ];
  languages.setLanguageConfiguration("acl", {
    comments: { lineComment: "#" },
    brackets,
    autoClosingPairs: [...brackets, ['"', '"'] as const].map(([open, close]) => ({
      open,
      close,
      notIn: ["string", "comment"],
    })),
  });
  languages.registerFoldingRangeProvider("acl", {
    provideFoldingRanges: (model) => foldingRanges(model.getLinesContent()),
  });
}

/** By brackets, since indentation means nothing in ACL. The closing line stays in sight. */
function foldingRanges(lines: readonly string[]): monaco.languages.FoldingRange[] {
  const opened: number[] = [];
  return lines.flatMap((line, index) =>
    [...line.matchAll(/[#/].*|"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|([{[])|([}\]])/g)].flatMap(([, opens, closes]) => {
      if (opens) opened.push(index + 1);
      const start = closes ? opened.pop() : undefined;
      return start !== undefined && start < index ? [{ start, end: index }] : [];
    }),
  );
}
