/** Building blocks for the JSON of the adapter protocol. */

/** How values of one type are written in JSON, and read back. */
export interface Form<T> {
  read(json: unknown): T;
  write(value: T): unknown;
}

type Fields<T> = { readonly [Key in keyof T]-?: Form<T[Key]> };

/** For each kind of a union, the form of its other fields. */
type Variants<T extends { kind: string }> = {
  readonly [Kind in T["kind"]]: Form<Omit<Extract<T, { kind: Kind }>, "kind">>;
};

function mismatch(expected: string, json: unknown): never {
  throw new TypeError(`Expected ${expected}, not ${JSON.stringify(json)}.`);
}

function plain<T>(expected: string, accepts: (json: unknown) => json is T): Form<T> {
  return {
    read: (json) => (accepts(json) ? json : mismatch(expected, json)),
    write: (value) => value,
  };
}

/** The protocol allows 2^53 itself, which `Number.isSafeInteger` does not. */
export const integer = plain(
  "an integer",
  (json): json is number =>
    typeof json === "number" && Number.isInteger(json) && Math.abs(json) <= 2 ** 53,
);
export const boolean = plain("true or false", (json) => typeof json === "boolean");
export const string = plain("a string", (json) => typeof json === "string");
export const array = plain("a list", (json): json is unknown[] => Array.isArray(json));
export const object = plain(
  "an object",
  (json): json is Record<string, unknown> => typeof json === "object" && json !== null,
);

/** For what is JSON already. */
export const anything: Form<unknown> = { read: (json) => json, write: (value) => value };

/** The result of an operation that has none. */
export const nothing: Form<unknown> = { read: () => null, write: () => null };

export function oneOf<Name extends string>(names: readonly Name[]): Form<Name> {
  return plain(names.join(" or "), (json): json is Name => names.some((name) => name === json));
}

/** A form that goes by way of another. */
export function via<Plain, T>(
  form: Form<Plain>,
  from: (plain: Plain) => T,
  to: (value: T) => Plain,
): Form<T> {
  return { read: (json) => from(form.read(json)), write: (value) => form.write(to(value)) };
}

export function list<T>(item: Form<T>): Form<readonly T[]> {
  return {
    read: (json) => array.read(json).map((entry) => item.read(entry)),
    write: (values) => values.map((value) => item.write(value)),
  };
}

export function nullable<T>(form: Form<T>): Form<T | null> {
  return {
    read: (json) => (json === null ? null : form.read(json)),
    write: (value) => (value === null ? null : form.write(value)),
  };
}

/** An object whose keys are the fields' names in snake case. A request may leave out defaults. */
export function record<T extends object>(
  fields: Fields<T>,
  defaults: NoInfer<Partial<T>> = {},
): Form<T> {
  const keys = (Object.keys(fields) as (keyof T & string)[]).map((field) => ({
    field,
    key: field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
  }));
  return {
    read(json) {
      const given = object.read(json);
      const value: Partial<T> = { ...defaults };
      for (const { field, key } of keys) {
        if (key in given || !(field in defaults)) value[field] = fields[field].read(given[key]);
      }
      return value as T;
    },
    write: (value) =>
      Object.fromEntries(keys.map(({ field, key }) => [key, fields[field].write(value[field])])),
  };
}

/** An object with one key, which is the value's `kind`. */
export function tagged<T extends { kind: string }>(variants: Variants<T>): Form<T> {
  const formOf = (kind: string): Form<object> =>
    (variants as Partial<Record<string, Form<object>>>)[kind] ?? mismatch("a known kind", kind);
  return {
    read(json) {
      const [kind, fields] = Object.entries(object.read(json))[0] ?? mismatch("one key", json);
      return { kind, ...formOf(kind).read(fields) } as T;
    },
    write: (value) => ({ [value.kind]: formOf(value.kind).write(value) }),
  };
}

/** An int64 that the protocol keeps within 2^53. */
export const wideInteger: Form<bigint> = via(integer, BigInt, Number);

/** An integer that may pass 2^53. */
export const decimal: Form<bigint> = via(string, BigInt, String);

function toHex(value: number, digits: number): string {
  return value.toString(16).padStart(digits, "0");
}

export const hash: Form<number> = via(
  string,
  (text) => parseInt(text, 16),
  (value) => toHex(value, 8),
);

export const bytes: Form<Uint8Array> = via(
  string,
  (text): Uint8Array => Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16)),
  (value) => Array.from(value, (byte) => toHex(byte, 2)).join(""),
);
