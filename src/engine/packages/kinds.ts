/** In the order of installation: libraries come first, so that the rest can import them. */
export const KINDS = ["lib", "bootstrap", "input", "output", "tool", "skill", "core", "mcp", "schedule"] as const;
export const PHASES = ["bootstrap", "input", "output"] as const;
export const GROUPS = ["serial", "parallel"] as const;

export type Kind = (typeof KINDS)[number];
export type Phase = (typeof PHASES)[number];
export type Group = (typeof GROUPS)[number];
export type ManifestKind = "mcp" | "schedule";

/** Where a folder is installed unless the recipe names a target. */
export const DEFAULT_PARENTS = {
  lib: "agent/lib",
  bootstrap: "agent/bootstrap",
  input: "agent/input",
  output: "agent/output",
  tool: "agent/tools",
  skill: "agent/skills",
} as const;

export const AGENT_FILE = "agent.yaml";
export const CONFIG_FILE = "config.yaml";
export const PIPELINES_FILE = "agent/pipelines.yaml";
export const RECORD_FILE = "packages.yaml";
export const REPOSITORY_FILE = "repository.yaml";
export const YAML_SUFFIX = /\.ya?ml$/;

export function isPhase(kind: string): kind is Phase {
  return PHASES.includes(kind as Phase);
}

export function isManifestKind(kind: string): kind is ManifestKind {
  return kind === "mcp" || kind === "schedule";
}

export function groupsOf(phase: Phase): readonly Group[] {
  return phase === "bootstrap" ? ["serial"] : GROUPS;
}

/** Python's bytecode is neither copied nor hashed. */
export function isBytecode(name: string): boolean {
  return name === "__pycache__" || /\.py[co]$/.test(name);
}
