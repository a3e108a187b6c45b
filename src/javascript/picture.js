// A rendered frame, as RGBA for a canvas and as a PNG file.
import { sharedCore } from './core.js';

/**
 * Widens grey or RGB samples to RGBA, and rounds 16 bits to 8.
 * @param {Uint8Array} bytes
 * @param {Int32Array} format
 */
function toRgba(bytes, [width, height, channels, bits]) {
  const samples = bits === 8 ? bytes : Uint8ClampedArray.from(new Uint16Array(bytes.buffer), (code) => code / 257);
  if (channels === 4) return new Uint8ClampedArray(samples);
  const rgba = new Uint8ClampedArray(4 * width * height);
  const step = channels === 3 ? 1 : 0;
  for (let to = 0, from = 0; to < rgba.length; to += 4, from += channels) {
    rgba[to] = samples[from];
    rgba[to + 1] = samples[from + step];
    rgba[to + 2] = samples[from + 2 * step];
    rgba[to + 3] = 255;
  }
  return rgba;
}

/** One frame. It owns its pixels, so later frames leave it alone. */
export class Picture {
  #bytes;
  #format;

  /**
   * Only a renderer makes pictures.
   * @param {Uint8Array} bytes The samples as the library wrote them.
   * @param {Int32Array} format A marbler_format.
   */
  constructor(bytes, format) {
    this.#bytes = bytes;
    this.#format = format;
    /** @readonly */
    this.width = format[0];
    /** @readonly */
    this.height = format[1];
    /**
     * Rows from the top, in 8-bit sRGB with straight alpha, as ImageData takes them.
     * @readonly
     */
    this.data = toRgba(bytes, format);
  }

  /** The bytes of a PNG file of the frame as it was rendered, with the film's channels and bit depth. */
  png() {
    const core = sharedCore();
    return core.borrow(8, (results) => {
      core.call('code_png', this.#bytes, this.#format, results, results + 4);
      const [address, size] = core.wordsAt(results, 2);
      try {
        return core.bytesAt(address, size);
      } finally {
        core.free(address);
      }
    });
  }
}
