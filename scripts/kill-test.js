// Kills the browser at random moments of editing, and checks that nothing shown as saved is lost.
// Usage, after a build: node scripts/kill-test.js [kills]
import { spawnSync } from "node:child_process";

const env = { SEED: String(Date.now()), ...process.env, KILLS: process.argv[2] ?? "50" };
console.log(`SEED=${env.SEED}`);
const { status } = spawnSync("npx", ["playwright", "test", "e2e/storage-kill.spec.ts"], { env, stdio: "inherit" });
process.exitCode = status ?? 1;
