/** Copies a substring. V8 otherwise keeps the whole string that it was cut from alive. */
export function detach(text: string): string {
  return ` ${text}`.slice(1);
}

type FieldTest = (key: string, value: unknown) => boolean;

/** Every string in some plain data, apart from those in the fields that are skipped. */
export function listStrings(data: unknown, isSkipped?: FieldTest): string[] {
  const strings: string[] = [];
  const pending = [data];
  // Not recursive, since a transcript's data can be nested to any depth.
  for (const value of pending) {
    if (typeof value === 'string') strings.push(value);
    else if (typeof value === 'object' && value !== null)
      for (const [key, inner] of Object.entries(value)) if (!isSkipped?.(key, inner)) pending.push(inner);
  }
  return strings;
}

/** A copy of some plain data with each string changed, apart from those in the fields that are skipped. */
export function mapStrings<Data>(data: Data, change: (text: string) => string, isSkipped?: FieldTest): Data {
  if (typeof data === 'string') return change(data) as Data;
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) return data.map((item) => mapStrings(item, change, isSkipped)) as Data;
  const entries = Object.entries(data).map(([key, value]) => [
    key,
    isSkipped?.(key, value) ? value : mapStrings(value, change, isSkipped),
  ]);
  return Object.fromEntries(entries);
}
