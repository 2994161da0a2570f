import { refuse } from "./refusal.ts";

/** `wanted` itself if it is free, and otherwise with the first number that makes it so. */
export function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}-${number}`;
  return name;
}

export function checkNewName(name: string, isTaken: boolean): void {
  if (name.trim() !== name || name === "") refuse("A name cannot be empty, nor start or end with a space.");
  if (name.includes("/")) refuse('A name cannot hold "/", which a dep reads as the start of an item.');
  if (isTaken) refuse(`The name "${name}" is taken. Choose another.`);
}
