import { Network } from "lucide-react";
import type { Command } from "../commands/command.ts";
import { perform } from "../session/perform.ts";
import { openFile, showView } from "../state/screen.ts";
import { promptFor, refusalOf } from "../ui/prompt.tsx";
import { YAML_OR_JSON } from "../files/file-names.ts";

const EMPTY_YAML = "version: v1\nresources: {}\n";
const EMPTY_JSON = '{\n  "version": "v1",\n  "resources": {}\n}\n';

/** Asks for a path, and opens an empty deployment there with its graph. */
function createDeployment(): void {
  promptFor({
    title: "New deployment",
    label: "Path",
    initial: "deploy.yaml",
    confirm: "Create",
    async onAnswer(path) {
      if (!YAML_OR_JSON.test(path)) return "End the name in .yaml or .json.";
      const text = /\.json$/i.test(path) ? EMPTY_JSON : EMPTY_YAML;
      const refusal = refusalOf(await perform("createFile", { path, text }, { quiet: true }));
      if (refusal) return refusal;
      openFile(path);
      showView("graph");
      return undefined;
    },
  });
}

export const deployCommands: readonly Command[] = [{ title: "New deployment", icon: Network, run: createDeployment }];
