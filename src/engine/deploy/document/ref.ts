/** What a dep points at: `name` or `name/item`. */
export interface Ref {
  readonly name: string;
  readonly item: string | undefined;
}

export function parseRef(written: string): Ref | undefined {
  const text = written.trim();
  const slash = text.indexOf("/");
  if (slash < 0) return text === "" ? undefined : { name: text, item: undefined };
  const [name, item] = [text.slice(0, slash), text.slice(slash + 1)];
  return name === "" || item === "" || item.includes("/") ? undefined : { name, item };
}
