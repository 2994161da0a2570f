import { fileCommands } from "../files/actions.ts";
import type { Command } from "./command.ts";
import { screenCommands } from "./screen-commands.tsx";

export const COMMANDS: readonly Command[] = [...screenCommands, ...fileCommands];
