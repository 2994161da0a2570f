import { childPath } from "../files/path.ts";
import { type Plan, planBetween, refusal } from "../files/plan.ts";
import { editRelease } from "../release/edit.ts";
import { draftManifest, slotName } from "../release/write.ts";
import { error } from "../text/diagnostic.ts";
import { applyEdits } from "../text/edit.ts";
import { type Need, gatherNeeds, releasesCovering, slotFor, supplies } from "./needs.ts";
import type { Workspace } from "./workspace.ts";

export const RELEASE_FILE = ".a3s/asset.acl";

/** How one release that covers a use of a need stands to it. */
export interface Supply {
  readonly release: string;
  /** The name of the slot that supplies the need. */
  readonly slot?: string;
  /** Whether a slot is lacking and can be added. */
  readonly open: boolean;
}

export function suppliesOf(workspace: Workspace, need: Need): Supply[] {
  const files = new Set(need.usedBy.map(({ file }) => file));
  return [...new Set([...files].flatMap((file) => releasesCovering(workspace, file)))].map((release) => {
    const manifest = workspace.release(release).admitted?.manifest;
    const slot = manifest?.secret.find((each) => supplies(each, need))?.label;
    return {
      release,
      slot,
      open: manifest !== undefined && slot === undefined && need.secret && slotFor(need) !== undefined,
    };
  });
}

/** Adds a slot for a need to the releases that cover a file, unless a manifest would then be refused. */
export function planSecretSlot(workspace: Workspace, need: Pick<Need, "from" | "name">, file: string): Plan {
  const slot = slotFor(need);
  let { tree } = workspace;
  for (const release of releasesCovering(workspace, file)) {
    const slots = workspace.release(release).admitted?.manifest.secret;
    if (slots?.some((each) => supplies(each, need))) continue;
    const text = tree.text(release)!;
    const edits =
      slot &&
      slots &&
      editRelease(text, {
        op: "add",
        block: "secret",
        label: slotName(
          slot,
          slots.map(({ label }) => label),
        ),
        values: slot,
      });
    if (!edits)
      return refusal(error("needs.cannot-add", `No slot can be added to ${release} until its problems are mended.`));
    tree = tree.withText(release, applyEdits(text, edits));
    const { admitted, diagnostics } = workspace.withTree(tree).release(release);
    if (!admitted)
      return refusal(error("needs.cannot-add", `A release cannot supply ${need.name}. ${diagnostics[0]?.message}`));
  }
  return planBetween(workspace.tree, tree);
}

/** A manifest at the top of the workspace, with the slots and storage modes that the uncovered documents imply. */
export function planDraftRelease(workspace: Workspace): Plan {
  const { tree, documents } = workspace;
  const path = childPath(workspace.folder, RELEASE_FILE);
  if (tree.entry(path)) return refusal(error("file.bad-path", `${path} exists already.`));
  const uncovered = documents.filter((each) => releasesCovering(workspace, each.path).length === 0);
  const needs = gatherNeeds(uncovered.flatMap((each) => workspace.findingsOf(each).needs));
  const kept = new Set(
    uncovered
      .flatMap((each) => (each.type === "deployment" ? (workspace.deployment(each).model?.storage ?? []) : []))
      .map(({ keeps }) => keeps),
  );
  const text = draftManifest(
    needs.flatMap((need) => (need.secret && !need.optional ? (slotFor(need) ?? []) : [])),
    {
      workspace: kept.has("workspace") ? "ephemeral" : "read_only",
      cache: "none",
      persistent_data: kept.has("checkpoints") ? "external" : "none",
    },
  );
  return planBetween(tree, tree.withText(path, text));
}

/** Names and who uses them, and never a value. What no shell could set is listed in a comment. */
export function envExample({ needs }: Workspace): string {
  const comment = (text: string): string => `# ${text.replace(/[\p{Cc}\u2028\u2029]/gu, " ")}\n`;
  const entries = needs.map(({ from, name, secret, optional, usedBy }) => {
    const users = [...new Set(usedBy.map(({ file }) => file))].join(", ");
    const about = comment(`${optional ? "Optional" : "Required"}${secret ? " secret" : ""}, used by ${users}`);
    return about + (from === "env" && /^[A-Za-z_]\w*$/.test(name) ? `${name}=\n` : comment(`${from}: ${name}`));
  });
  return [comment("Copy this to .env and fill it in. Keep .env out of version control."), ...entries].join("\n");
}
