/** Long enough for any browser to have started reading the file. */
const URL_LIFETIME_MS = 60_000;

export function download(name: string, content: BlobPart | Uint8Array, type: string): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFETIME_MS);
}
