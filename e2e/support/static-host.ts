import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** The built site under a sub-path, on a host that knows nothing of Drydock. `suffixes` are added to the files named. */
export async function serveStatically(base: string) {
  const suffixes = new Map<string, string>();
  const missed: string[] = [];
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url!, "http://host");
    const name = pathname.startsWith(base) ? pathname.slice(base.length) || "index.html" : "outside";
    readFile(join("dist/site", name)).then(
      (content) => {
        response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
        response.end(Buffer.concat([content, Buffer.from(suffixes.get(name) ?? "")]));
      },
      () => {
        missed.push(pathname);
        response.writeHead(404).end();
      },
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${base}`, suffixes, missed, stop };
}
