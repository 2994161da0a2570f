import { isWithin } from "./path.ts";

/**
 * What the studio keeps with a workspace, such as the places that secret answers were rendered into. Being files,
 * notes follow undo, history and duplication. They are never listed, imported, exported or shared.
 */
export const NOTES_FOLDER = ".drydock-studio";

export function isNote(path: string): boolean {
  return isWithin(NOTES_FOLDER, path);
}
