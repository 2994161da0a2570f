import { NOTES_FOLDER } from "../files/notes.ts";
import { childPath } from "../files/path.ts";
import type { FileTree } from "../files/tree.ts";
import type { SecretPlace } from "../packages/installing/secret-places.ts";

/** A stored format: a JSON list of `SecretPlace`. */
const SECRET_PLACES = childPath(NOTES_FOLDER, "secret-places.json");

/** Where the installs made in this workspace rendered secret answers. */
export function notedSecretPlaces(tree: FileTree): SecretPlace[] {
  return JSON.parse(tree.text(SECRET_PLACES) ?? "[]") as SecretPlace[];
}

export function withNotedSecretPlaces(tree: FileTree, places: readonly SecretPlace[]): FileTree {
  return places.length === 0 ? tree.with(SECRET_PLACES, null) : tree.withText(SECRET_PLACES, JSON.stringify(places));
}
