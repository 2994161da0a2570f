// The numbers of the zip specification (APPNOTE 4.3) that reading and writing share.

export const SIGNATURE = {
  header: 0x04034b50,
  entry: 0x02014b50,
  end: 0x06054b50,
  zip64End: 0x06064b50,
  zip64Locator: 0x07064b50,
} as const;

/** The sizes of the records, without their names and other parts of varying length. */
export const BYTES = { header: 30, entry: 46, end: 22, zip64End: 56, zip64Locator: 20 } as const;

export const METHOD = { stored: 0, deflated: 8 } as const;

/** A zip made on Unix keeps an entry's mode in the upper half of its attributes. */
export const MODE = {
  shift: 16,
  typeMask: 0o170000,
  file: 0o100000,
  folder: 0o040000,
  link: 0o120000,
  executable: 0o100,
} as const;
