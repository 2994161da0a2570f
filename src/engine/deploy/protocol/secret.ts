export const HIDDEN = "<secret>";

/** A secret's address. Its value is looked up on use, and it prints as `<secret>` in every way. */
export class Secret {
  readonly #lookUp: () => string | undefined;
  readonly #store: string;
  readonly #name: string;

  constructor(store: string, name: string, lookUp: () => string | undefined) {
    this.#store = store;
    this.#name = name;
    this.#lookUp = lookUp;
  }

  /** The name of the store's resource. */
  get store(): string {
    return this.#store;
  }

  get name(): string {
    return this.#name;
  }

  /** Throws if the store fails. */
  exists(): boolean {
    return this.#lookUp() !== undefined;
  }

  /** The value. Throws if there is none, or the store fails. */
  reveal(): string {
    const value = this.#lookUp();
    if (value === undefined) throw new Error(`The store "${this.#store}" has no secret "${this.#name}".`);
    return value;
  }

  toString(): string {
    return HIDDEN;
  }

  toJSON(): string {
    return HIDDEN;
  }

  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return HIDDEN;
  }
}
