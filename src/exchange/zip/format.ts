/** A zip made on Unix keeps an entry's mode in the upper half of its attributes. */
export const MODE = {
  shift: 16,
  typeMask: 0o170000,
  file: 0o100000,
  folder: 0o040000,
  link: 0o120000,
  executable: 0o100,
} as const;
