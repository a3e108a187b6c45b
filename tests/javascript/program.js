// The native program's pictures, for the package's to be compared with. $MARBLER is the program's path.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { inflateSync } from 'node:zlib';

const CHANNELS = { 0: 1, 2: 3, 6: 4 }; // by PNG's colour type

function paeth(left, up, corner) {
  const away = (value) => Math.abs(left + up - corner - value);
  return [up, corner].reduce((best, value) => (away(value) < away(best) ? value : best), left);
}

/** Decodes a PNG that is not interlaced. Samples of 16 bits are left as pairs of bytes. */
export function decode(bytes) {
  const png = Buffer.from(bytes);
  assert.equal(png.toString('latin1', 0, 8), '\x89PNG\r\n\x1a\n');
  const [width, height, bits, channels] = [png.readUInt32BE(16), png.readUInt32BE(20), png[24], CHANNELS[png[25]]];
  const parts = [];
  for (let at = 8, size; at < png.length; at += size + 12) {
    size = png.readUInt32BE(at);
    if (png.toString('latin1', at + 4, at + 8) === 'IDAT') parts.push(png.subarray(at + 8, at + 8 + size));
  }
  const rows = inflateSync(Buffer.concat(parts));
  const step = (channels * bits) / 8;
  const stride = width * step;
  const samples = Buffer.alloc(stride * height);
  for (let y = 0, from = 0, at = 0; y < height; y++) {
    const filter = rows[from++];
    for (let x = 0; x < stride; x++, at++) {
      const [left, up, corner] = [x >= step && samples[at - step], y && samples[at - stride], x >= step && y && samples[at - stride - step]].map(Number);
      samples[at] = rows[from++] + (filter === 4 ? paeth(left, up, corner) : [0, left, up, (left + up) >> 1][filter]);
    }
  }
  return { width, height, bits, channels, samples };
}

export const program = (...args) => execFileSync(process.env.MARBLER, args, { maxBuffer: 1 << 28, stdio: 'pipe' });

/** What the program renders, given what `render` would be, but with the keys' whole names. */
export function nativePicture(scene, { frame, ...keys }) {
  const settings = Object.entries(keys).flatMap(([key, value]) => ['--set', `${key}=${value}`]);
  return decode(program('render', scene, ...settings, '--frames', String(frame ?? 0), '--quiet', '-o', '-'));
}

export function assertSamePixels(picture, { samples, ...format }) {
  const { samples: own, ...ownFormat } = decode(picture.png());
  assert.deepEqual(ownFormat, format);
  assert.equal(own.filter((byte, i) => byte !== samples[i]).length, 0, 'bytes that differ');
}
