// The errors that Cubby throws, besides TypeError and RangeError for a wrong argument.

/** A call that could not be answered. Its message says what to do. */
export class CubbyError extends Error {
  override readonly name: string = "CubbyError";

  /** `status` is a value of Status, or 0 if the fault lies outside the runtime. */
  constructor(
    message: string,
    readonly status = 0,
  ) {
    super(message);
  }
}
