// What the package's types must accept, and what they must refuse. It is only compiled.
import { MarblerError, Renderer, params, render, scenes, type Keys, type Picture } from 'marbler';

const picture: Picture = await render('toybox', { seed: 'alice', size: 128, frame: 3 });
new ImageData(picture.data, picture.width, picture.height);
new Blob([picture.png()]);

const keys: Keys = {
  volume: { depth: 0.5 },
  marbles: [{ 'marble.position': [0, 1, 2] }],
  'marble.spin': { 0: 0, 2: 90 },
  'inlay.image': picture,
  'maps.height': new ImageData(2, 2),
  'smoke.grid': { data: new Float32Array(8), shape: [2, 2, 2] },
};
const renderer = new Renderer(scenes()[0], keys);
renderer.render(renderer.frameCount - 1).png() satisfies Uint8Array;
renderer.warnings satisfies string[];
params()['volume.depth'].max satisfies number;
new MarblerError('').code satisfies 'BAD_INPUT' | 'NO_MEMORY';

interface Avatar { seed: string; size: number }
declare const avatar: Avatar;
await render('avatar', { ...avatar });

// @ts-expect-error A scene is not a number.
await render(5);
// @ts-expect-error A frame is not text.
renderer.render('3');
// @ts-expect-error A value is never null.
renderer.update({ seed: null });
// @ts-expect-error The width is a number.
picture.width satisfies string;
