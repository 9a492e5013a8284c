/** For text from a model or a server, where "not JSON" is an ordinary answer. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The fields of a JSON object; nothing for any other text. */
export function parseObject(text: string): Record<string, unknown> | undefined {
  // Most texts are not JSON, and an exception is a slow way to find that out.
  const value = /^\s*\{/.test(text) ? parseJson(text) : undefined;
  return isRecord(value) ? value : undefined;
}
