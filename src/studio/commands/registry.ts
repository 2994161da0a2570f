import { editorCommands } from "../editor/commands.ts";
import { fileCommands } from "../files/actions.ts";
import { newDocumentCommands } from "../files/new-documents.ts";
import { historyCommands } from "../history/checkpoints.ts";
import { overviewCommands } from "../overview/views.ts";
import { packageCommands } from "../packages/actions.tsx";
import { transferCommands } from "../transfer/commands.ts";
import { workspaceCommands } from "../workspaces/actions.ts";
import type { KeyedCommand } from "./command.ts";
import { KEYED_COMMANDS } from "./shortcuts.ts";

export const COMMANDS: readonly KeyedCommand[] = [
  ...KEYED_COMMANDS,
  ...overviewCommands,
  ...fileCommands,
  ...newDocumentCommands,
  ...editorCommands,
  ...packageCommands,
  ...transferCommands,
  ...workspaceCommands,
  ...historyCommands,
];
