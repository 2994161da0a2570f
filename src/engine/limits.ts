const MIB = 1024 * 1024;

/** Drydock's own limits, beside each format's. The limit itself is allowed. */
export const LIMITS = {
  analysedFileBytes: 16 * MIB,
  workspaceFiles: 50_000,
  workspaceBytes: 512 * MIB,
  linkBytes: 32 * MIB,
  nesting: 256,
  aliasedNodes: 1_000_000,
} as const;

export function inMebibytes(bytes: number): string {
  return `${bytes / MIB} MiB`;
}
