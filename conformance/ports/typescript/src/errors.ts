/** The errors that the specification names. */
export type ErrorName =
  | "bad_checksum"
  | "desync"
  | "division_by_zero"
  | "malformed"
  | "no_such_body"
  | "no_such_joint"
  | "no_such_player"
  | "not_dynamic"
  | "other_game"
  | "out_of_range"
  | "overflow"
  | "self_intersecting"
  | "sliver"
  | "too_many_bodies"
  | "undeclared"
  | "unknown_tag"
  | "unknown_version"
  | "unsupported"
  | "wrong_tick";

/** Input was refused for a reason that the specification names. Any other exception is a bug. */
export class ActionNetError extends Error {
  constructor(readonly code: ErrorName) {
    super(code);
  }
}

export function fail(code: ErrorName): never {
  throw new ActionNetError(code);
}

export function ensure(condition: boolean, code: ErrorName): asserts condition {
  if (!condition) fail(code);
}

/** The action's result, or undefined if it is refused. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof ActionNetError) return undefined;
    throw error;
  }
}
