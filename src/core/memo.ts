/** Works each value out once. `keyOf` says which arguments are the same; by default, only the very same one. */
export function memoised<Given, Value extends NonNullable<unknown>>(
  make: (given: Given) => Value,
  keyOf: (given: Given) => unknown = (given) => given,
): (given: Given) => Value {
  const known = new Map<unknown, Value>();
  return (given) => {
    const key = keyOf(given);
    let value = known.get(key);
    if (value === undefined) {
      value = make(given);
      known.set(key, value);
    }
    return value;
  };
}
