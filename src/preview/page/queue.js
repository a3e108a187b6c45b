// Runs tasks one at a time, in the order in which they were asked for.

export class Queue {
  /** @type {Promise<unknown>} */
  #tail = Promise.resolve();
  /** The newest task, until it starts. @type {{kind: string, task: () => any, done: Promise<any>} | null} */
  #waiting = null;

  /** A task that has a `kind` replaces the newest one if that is of its kind and still waits, as a
   * slider's position replaces the one before. A failure goes to the caller, and stops no other task.
   * @template T @param {() => T | Promise<T>} task @returns {Promise<T>} */
  add(task, kind = '') {
    if (kind && this.#waiting?.kind === kind) return Object.assign(this.#waiting, { task }).done;
    /** @type {{kind: string, task: () => any, done: Promise<any>}} */
    const entry = {
      kind,
      task,
      done: this.#tail.then(() => {
        if (this.#waiting === entry) this.#waiting = null;
        return entry.task();
      }),
    };
    this.#waiting = entry;
    this.#tail = entry.done.catch(() => {});
    return entry.done;
  }
}
