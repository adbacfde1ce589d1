import { string, type Form } from "./json.js";

/** It takes a request's arguments and gives its result, both as JSON. */
export type Operation = (args: readonly unknown[]) => unknown;
export type Operations = Readonly<Record<string, Operation>>;

type Parameter<T> = Pick<Form<T>, "read">;

/** Declares an operation by the forms of its arguments and its result. */
export function operation<Args extends unknown[], Result>(
  parameters: { readonly [Index in keyof Args]: Parameter<Args[Index]> },
  result: Pick<Form<Result>, "write">,
  run: NoInfer<(...args: Args) => Result>,
): Operation {
  return (json) => {
    const args = parameters.map((parameter, index) => parameter.read(json[index]));
    return result.write(run(...(args as Args)));
  };
}

/** Objects of one type, by the names that requests give them. As a parameter, it looks one up. */
export class Handles<T> implements Parameter<T> {
  readonly #objects = new Map<string, T>();

  bind(name: string, object: T): void {
    this.#objects.set(name, object);
  }

  read(json: unknown): T {
    const name = string.read(json);
    const object = this.#objects.get(name);
    if (object === undefined) throw new TypeError(`There is no such handle as "${name}".`);
    return object;
  }

  /** A parameter that takes only the handles of one class. */
  ofClass<Narrow extends T>(type: abstract new (...args: never[]) => Narrow): Parameter<Narrow> {
    return {
      read: (json) => {
        const object = this.read(json);
        if (object instanceof type) return object;
        throw new TypeError(`The handle ${JSON.stringify(json)} is no ${type.name}.`);
      },
    };
  }
}
