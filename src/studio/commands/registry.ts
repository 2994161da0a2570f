import { editorCommands } from "../editor/commands.ts";
import { fileCommands } from "../files/actions.ts";
import { newDocumentCommands } from "../files/new-documents.ts";
import { historyCommands } from "../history/checkpoints.ts";
import { overviewCommands } from "../overview/views.ts";
import { packageCommands } from "../packages/actions.tsx";
import { searchCommands } from "../search/commands.ts";
import { transferCommands } from "../transfer/commands.ts";
import { workspaceCommands } from "../workspaces/actions.ts";
import type { Command } from "./command.ts";
import { screenCommands } from "./screen-commands.tsx";

export const COMMANDS: readonly Command[] = [
  ...screenCommands,
  ...overviewCommands,
  ...fileCommands,
  ...newDocumentCommands,
  ...searchCommands,
  ...editorCommands,
  ...packageCommands,
  ...transferCommands,
  ...workspaceCommands,
  ...historyCommands,
];
