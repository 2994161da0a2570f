import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { type Command, InvalidArgumentError } from "commander";
import sirv from "sirv";

const HOST = "127.0.0.1";
/** Browsers keep workspaces by origin, so the default port never varies. */
const DEFAULT_PORT = 4747;

export function register(program: Command): void {
  program
    .command("serve")
    .description(`serve the studio on ${HOST}; the default command`)
    .option("--port <number>", "the port; 0 picks a free one", parsePort, DEFAULT_PORT)
    .addHelpText("after", "\nExample:\n  drydock serve --port 8080")
    .action(({ port }: { port: number }) => serve(port));
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw new InvalidArgumentError("A port is a number from 0 to 65535.");
  return Number(text);
}

function serve(port: number): void {
  const site = fileURLToPath(new URL(/* @vite-ignore */ "../site", import.meta.url));
  const fail = (message: string): void => {
    console.error(message);
    process.exitCode = 1;
  };
  if (!existsSync(site)) return fail("The studio is not built. Run: npm run build");

  // sirv lists the folder once and answers only for those files.
  const files = sirv(site, {
    etag: true,
    setHeaders: (response, path) => {
      response.setHeader("X-Content-Type-Options", "nosniff");
      // An asset's name changes with its content. All else is checked, or a browser would keep an earlier version.
      response.setHeader("Cache-Control", path.startsWith("/assets/") ? "max-age=31536000, immutable" : "no-cache");
    },
  });
  const server = createServer(files);
  server.on("error", ({ code, message }: NodeJS.ErrnoException) =>
    fail(code === "EADDRINUSE" ? `Port ${port} is in use. Choose another with --port.` : message),
  );
  server.listen(port, HOST, () =>
    console.log(`Drydock is at http://${HOST}:${(server.address() as AddressInfo).port}/`),
  );
}
