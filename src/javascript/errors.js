// The one kind of error that the package throws.

/** A failure, with the library's own message. */
export class MarblerError extends Error {
  /**
   * @param {string} message
   * @param {'BAD_INPUT' | 'NO_MEMORY'} [code]
   */
  constructor(message, code = 'BAD_INPUT') {
    super(message);
    this.name = 'MarblerError';
    /** Whether a key or a value was wrong, or the memory ran out. */
    this.code = code;
  }
}
