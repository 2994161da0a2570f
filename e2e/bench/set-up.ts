import { execSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import sirv from "sirv";
import { serveStudio } from "../support/serve.ts";
import { printResults } from "./results.ts";

const PEERS = "e2e/bench/peers";

export default async function setUp() {
  if (!existsSync(`${PEERS}/node_modules`)) execSync("npm ci --ignore-scripts", { cwd: PEERS, stdio: "inherit" });
  execSync(`npx vite build ${PEERS}`, { stdio: "inherit" });
  const peer = createServer(sirv(`${PEERS}/dist`, { etag: true })).listen(0, "127.0.0.1");
  await once(peer, "listening");
  const studio = await serveStudio();
  process.env.PEER_URL = `http://127.0.0.1:${peer.address().port}/`;
  process.env.STUDIO_URL = studio.url;
  process.env.SEED ??= String(Date.now() % 1_000_000);
  return () => {
    studio.stop();
    peer.close();
    printResults();
  };
}
