/** Computes a value once for each entry, node or other unchanging object. */
export function oncePer<Key extends object, Value>(
  compute: (key: Key) => Value,
  known = new WeakMap<Key, Value>(),
): (key: Key) => Value {
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

const answers = oncePer<object, Map<string, unknown>>(() => new Map());

/** Like `oncePer`, for an answer that depends on more than the object. `question` must tell all askers apart. */
export function oncePerQuestion<Value>(subject: object | undefined, question: string, compute: () => Value): Value {
  if (!subject) return compute();
  const known = answers(subject);
  if (!known.has(question)) known.set(question, compute());
  return known.get(question) as Value;
}
