// Images and grids in typed arrays, and their layout as the library takes it.
import { MarblerError } from './errors.js';

/**
 * @typedef {Uint8Array | Uint8ClampedArray | Uint16Array | Float32Array | Float64Array} Samples
 * In a colour image, integers are sRGB and floats are linear light.
 */
/**
 * @typedef {{ data: Samples, width: number, height: number }} ImageArray
 * Rows from the top, with 1 to 4 channels. An ImageData is one, and so is a Picture.
 */
/** @typedef {{ data: Samples, shape: readonly number[] }} GridArray Cells [x][y][z], of which z runs fastest. */

/** By each type's name, since an array from another frame or context is not an instance of ours. */
const BITS = new Map([['Uint8Array', 8], ['Uint8ClampedArray', 8], ['Uint16Array', 16], ['Float32Array', 32], ['Float64Array', 32]]);

/**
 * @param {unknown} value
 * @returns {value is ImageArray | GridArray}
 */
export const holdsSamples = (value) => ArrayBuffer.isView(Object(value).data);

/**
 * Checks an array's size, and gives its samples and its marbler_format.
 * @param {ImageArray | GridArray} array
 * @param {string} key
 */
export function layOut(array, key) {
  const type = array.data[Symbol.toStringTag];
  const bits = BITS.get(type);
  if (!bits) throw new MarblerError(`${key}: expected data in one of ${[...BITS.keys()].join(', ')}, not ${type}`);
  const { length } = array.data;
  const shape = 'shape' in array ? array.shape : [array.height, array.width, length / array.height / array.width];
  const [height, width, channels] = Array.isArray(shape) && shape.length === 3 ? shape : [];
  if (![height, width, channels].every((side) => Number.isInteger(side) && side > 0) || height * width * channels !== length) {
    const size = 'shape' in array ? `a grid of shape [${array.shape}]` : `an image of ${array.width}x${array.height}`;
    throw new MarblerError(`${key}: ${length} samples do not make ${size}`);
  }
  return {
    samples: type === 'Float64Array' ? Float32Array.from(array.data) : array.data,
    format: Int32Array.of(width, height, channels, bits),
  };
}
