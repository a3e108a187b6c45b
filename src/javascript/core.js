// Loads marbler.wasm, and carries arguments and errors between JavaScript and the C API of include/marbler.
import base64 from 'marbler-wasm';
import { MarblerError } from './errors.js';

/** @typedef {number} Pointer An address in a core's memory. */
/** @typedef {number | string | ArrayBufferView} Argument Text and arrays are copied in, and passed by address. */

const POINTER_BYTES = 4;
const ERROR_BYTES = 1024; // of a marbler_error
const NO_MEMORY = 3; // as a marbler_status

/** @type {WebAssembly.Module | undefined} */
let compiled;

function compile() {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new WebAssembly.Module(bytes);
}

/**
 * All that the C library asks of JavaScript. It has an empty environment and no standard streams, and only a failed
 * assertion would make it exit.
 * @param {() => ArrayBuffer} memory
 */
function imports(memory) {
  const unsupported = () => 52; // WASI's ENOSYS
  let register = 0; // in which setjmp() keeps the size of its table
  return {
    env: {
      emscripten_notify_memory_growth() {},
      getTempRet0: () => register,
      setTempRet0: (/** @type {number} */ value) => { register = value; },
    },
    wasi_snapshot_preview1: {
      environ_get: () => 0,
      environ_sizes_get(/** @type {Pointer[]} */ ...counts) {
        for (const address of counts) new Int32Array(memory(), address, 1).fill(0);
        return 0;
      },
      fd_close: unsupported,
      fd_seek: unsupported,
      fd_write: unsupported,
      proc_exit() {
        throw new WebAssembly.RuntimeError('Marbler stopped on a fault of its own');
      },
    },
  };
}

/** An instance of the C library. It has a memory of its own, which is garbage when the instance is. */
export class Core {
  /** @type {Record<string, (...numbers: number[]) => number>} */
  #functions;
  /** @type {WebAssembly.Memory} */
  #memory;

  constructor() {
    compiled ??= compile();
    const { exports } = new WebAssembly.Instance(compiled, imports(() => this.#memory.buffer));
    this.#functions = /** @type {any} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.#functions._initialize();
  }

  /**
   * Lends `use` some bytes of the core's memory.
   * @template T
   * @param {number} size
   * @param {(address: Pointer) => T} use
   */
  borrow(size, use) {
    const address = size < 2 ** 31 ? this.#functions.malloc(size) : 0;
    if (!address) throw new MarblerError('out of memory', 'NO_MEMORY');
    try {
      return use(address);
    } finally {
      this.free(address);
    }
  }

  /**
   * Lends `use` the arguments as C takes them.
   * @template T
   * @param {Argument[]} values
   * @param {(numbers: number[]) => T} use
   */
  pass(values, use) {
    const parts = values.map((value) => (typeof value === 'number' ? new Uint8Array() : bytesOf(value)));
    const roomFor = (/** @type {Uint8Array} */ part) => Math.ceil(part.length / 8) * 8;
    return this.borrow(parts.reduce((sum, part) => sum + roomFor(part), 0), (start) => {
      let next = start;
      return use(values.map((value, i) => {
        const address = next;
        new Uint8Array(this.#memory.buffer).set(parts[i], address);
        next += roomFor(parts[i]);
        return typeof value === 'number' ? value : address;
      }));
    });
  }

  /**
   * Calls marbler_NAME, which cannot fail.
   * @param {string} name
   * @param {Argument[]} values
   */
  get(name, ...values) {
    return this.pass(values, (numbers) => this.#functions[`marbler_${name}`](...numbers));
  }

  /**
   * Calls marbler_NAME, which takes a marbler_error last, and throws that error if it fails.
   * @param {string} name
   * @param {Argument[]} values
   */
  call(name, ...values) {
    this.borrow(ERROR_BYTES, (error) => {
      const status = this.get(name, ...values, error);
      if (status) throw new MarblerError(this.textAt(error), status === NO_MEMORY ? 'NO_MEMORY' : 'BAD_INPUT');
    });
  }

  /**
   * The same for a function whose last argument before the error receives a pointer, which this returns.
   * @param {string} name
   * @param {Argument[]} values
   * @returns {Pointer}
   */
  make(name, ...values) {
    return this.borrow(POINTER_BYTES, (result) => {
      this.call(name, ...values, result);
      return this.wordsAt(result, 1)[0];
    });
  }

  /**
   * The same for a function that makes text.
   * @param {string} name
   * @param {Argument[]} values
   */
  makeText(name, ...values) {
    const address = this.make(name, ...values);
    const text = this.textAt(address);
    this.free(address);
    return text;
  }

  /**
   * What marbler_NAME returns for the indices 0, 1, 2 and so on, up to its first NULL.
   * @param {string} name
   * @param {Argument[]} values Those that come before the index.
   */
  list(name, ...values) {
    /** @type {Pointer[]} */
    const items = [];
    for (let item; (item = this.get(name, ...values, items.length));) items.push(item);
    return items;
  }

  /** @param {Pointer} address */
  free(address) {
    this.#functions.free(address);
  }

  /**
   * A copy of some bytes. A view would go stale when the memory grew.
   * @param {Pointer} address
   * @param {number} size
   */
  bytesAt(address, size) {
    return new Uint8Array(this.#memory.buffer, address, size).slice();
  }

  /**
   * A copy of some ints or pointers.
   * @param {Pointer} address
   * @param {number} count
   */
  wordsAt(address, count) {
    return new Int32Array(this.bytesAt(address, 4 * count).buffer);
  }

  /** @param {Pointer} address */
  textAt(address) {
    const bytes = new Uint8Array(this.#memory.buffer, address);
    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes.subarray(0, bytes.indexOf(0)));
  }
}

/** @param {string | ArrayBufferView} value */
function bytesOf(value) {
  if (typeof value !== 'string') return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (value.includes('\0')) throw new MarblerError(`${JSON.stringify(value)} has a null character`);
  return new TextEncoder().encode(`${value}\0`);
}

/** @type {Core | undefined} */
let shared;

/** The core for the work that belongs to no renderer. */
export const sharedCore = () => (shared ??= new Core());
