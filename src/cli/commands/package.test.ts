import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { expect, onTestFinished, test, vi } from "vitest";
import { register } from "./package.ts";

/** A copy of the starter, and a way to call `drydock package` on it that gives all that was printed. */
function starter() {
  const folder = mkdtempSync(join(tmpdir(), "drydock-package-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const name of ["agents", "repository"])
    cpSync(`fixtures/starter/${name}`, join(folder, name), { recursive: true });
  const places = [
    "--repo",
    `kit=${join(folder, "repository")}`,
    "--agents",
    join(folder, "agents"),
    "--core",
    "assistant",
  ];
  const call = (line: string) => {
    let printed = "";
    const print = (text) => Boolean((printed += text));
    const program = new Command().exitOverride().configureOutput({ writeErr: print });
    register(program);
    const stdout = vi.spyOn(process.stdout, "write").mockImplementation(print);
    try {
      program.parse(["package", ...line.split(" "), ...places], { from: "user" });
    } catch (thrown) {
      if (thrown.code !== "commander.error") throw thrown;
    } finally {
      stdout.mockRestore();
      process.exitCode = undefined;
    }
    return printed;
  };
  return { call, at: (path: string) => join(folder, path) };
}

test("a package is installed, reconfigured, updated and removed, and its secret is kept but never printed", () => {
  const { call, at } = starter();
  const printed = [
    call("install voice_reply --option api_key=sk-hush"),
    call("reconfigure voice_reply --option mode=summary"),
  ];
  expect(existsSync(at("agents/voice_summarizer/agent.yaml"))).toBe(true);

  writeFileSync(at("repository/lib/speech/new.py"), "");
  expect(call("list")).toMatch(/kit\/voice_reply +clean +update available/);
  printed.push(call("update voice_reply --json"));
  expect(existsSync(at("agents/assistant/agent/lib/speech/new.py"))).toBe(true);
  expect(readFileSync(at("agents/assistant/agent/lib/speech/config.yaml"), "utf8")).toContain("api_key: sk-hush");

  printed.push(call("uninstall voice_reply"));
  expect(existsSync(at("agents/assistant/packages.yaml"))).toBe(false);
  expect(printed.join("")).not.toContain("hush");
});

test("a preview writes nothing", () => {
  const { call, at } = starter();
  expect(call("install team_notes --preview")).toContain("Files that would change");
  expect(existsSync(at("agents/assistant/packages.yaml"))).toBe(false);
});

test("a malformed answer is not repeated", () => {
  expect(starter().call("install voice_reply --option sk-hush")).toBe("error: write --option as ID=VALUE\n");
});

test("the matrix varies the options that are not answered", () => {
  const { combinations } = JSON.parse(starter().call("matrix voice_reply --option mode=direct --json"));
  expect(combinations).toMatchObject([
    { options: { enable_tool: false }, ok: true },
    { options: { enable_tool: true }, ok: true },
  ]);
});
