const READS_AT_ONCE = 64;

/** Each item with what was read for it, in order. A browser's read is mostly waiting, so several run at once. */
export async function* readAhead<Item, Read>(
  items: readonly Item[],
  read: (item: Item) => Read | Promise<Read>,
): AsyncGenerator<[Item, Read]> {
  for (let start = 0; start < items.length; start += READS_AT_ONCE) {
    const batch = items.slice(start, start + READS_AT_ONCE);
    yield* await Promise.all(batch.map(async (item): Promise<[Item, Read]> => [item, await read(item)]));
  }
}
