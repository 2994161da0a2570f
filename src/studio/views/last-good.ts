import { useState } from "react";

/** The latest value that was there, for a view to go on showing while the text is broken. */
export function useLastGood<Value>(value: Value | undefined): Value | undefined {
  const [kept, keep] = useState(value);
  if (value !== undefined && value !== kept) keep(value);
  return value ?? kept;
}
