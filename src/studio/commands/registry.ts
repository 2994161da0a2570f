import { fileCommands } from "../files/actions.ts";
import { historyCommands } from "../history/checkpoints.ts";
import { transferCommands } from "../transfer/commands.ts";
import { workspaceCommands } from "../workspaces/actions.ts";
import type { Command } from "./command.ts";
import { screenCommands } from "./screen-commands.tsx";

export const COMMANDS: readonly Command[] = [
  ...screenCommands,
  ...fileCommands,
  ...transferCommands,
  ...workspaceCommands,
  ...historyCommands,
];
