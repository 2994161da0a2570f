import type { Difference } from "./facts.ts";
import type { DocumentReview, Review } from "./review.ts";

const STATUS_WORDS: Record<DocumentReview["status"], string> = {
  added: "added",
  removed: "removed",
  changed: "changed",
  formatting: "formatting only",
  "no-effect": "edited, with no effect on the result",
  unreadable: "one side has errors, so only its text is compared",
};

/** A review as titled lists, which is how the studio, the terminal and Markdown all lay it out. */
export interface ReviewSection {
  readonly title: string;
  readonly note?: string;
  readonly review?: Omit<DocumentReview, "differences">;
  readonly differences: readonly Difference[];
}

export function sectionsOf({ documents, needs, otherFiles }: Review): ReviewSection[] {
  return [
    ...documents.map(({ document, status, differences }) => ({
      title: `${document.path || "."}${document.name === undefined ? "" : ` (${document.name})`}`,
      note: `${document.type}, ${STATUS_WORDS[status]}`,
      review: { document, status },
      differences,
    })),
    ...[
      { title: "Needs", differences: needs },
      { title: "Other files", differences: otherFiles },
    ].filter(({ differences }) => differences.length > 0),
  ];
}

/** A code span, which shows any text as it is. Only `|` needs escaping in it, for the table's sake. */
function code(text: string | undefined): string {
  if (!text) return "";
  const fence = "`".repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  const padding = fence.length > 1 ? " " : "";
  return (
    fence +
    padding +
    text.replace(/\p{Cc}/gu, " ").replace(/\\*\|/g, (bar) => `${bar.slice(0, -1).repeat(2)}\\|`) +
    padding +
    fence
  );
}

/** For a pull request. */
export function reviewAsMarkdown(review: Review): string {
  const sections = sectionsOf(review).map(({ title, note, differences }) => {
    const rows = differences.map(
      ({ area, label, before, after }) => `| ${area} | ${code(label)} | ${code(before)} | ${code(after)} |`,
    );
    const table = rows.length === 0 ? [] : ["", "| | what | before | after |", "| --- | --- | --- | --- |", ...rows];
    return [note === undefined ? `### ${title}` : `### ${code(title)}: ${note}`, ...table].join("\n");
  });
  return `${sections.join("\n\n") || "No differences."}\n`;
}
