import { spawn } from "node:child_process";
import { once } from "node:events";

/** Serves the production build with the built command, on a free port. */
export async function serveStudio() {
  const server = spawn(process.execPath, ["dist/cli/drydock.js", "serve", "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(server.stdout, "data");
  return { url: /http\S+/.exec(String(line))![0], stop: () => void server.kill() };
}

export default async function setUp() {
  const { url, stop } = await serveStudio();
  process.env.STUDIO_URL = url;
  return stop;
}
