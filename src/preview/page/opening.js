// Opens a scene that was dropped: as its file, in a frame that carries it, or in an archive.
import { Draft, names } from './draft.js';
import { kindOf, nameOf } from './kinds.js';
import { report } from './messages.js';
import { ask, keep } from './server.js';

/** @typedef {import('./scene.js').Scene} Scene */

/** The text that a PNG of Marbler's carries. @param {Blob} file @param {string} name */
async function sceneInFrame(file, name) {
  if (await file.slice(1, 4).text() !== 'PNG') return undefined;
  const bytes = new DataView(await file.arrayBuffer());
  const textAt = (/** @type {number} */ start, /** @type {number} */ end) => new TextDecoder().decode(bytes.buffer.slice(start, end));
  const HEAD = 'iTXtmarbler\0\0\0\0\0';
  let text;
  for (let at = 8; at + 12 <= bytes.byteLength; at += 12 + bytes.getUint32(at)) {
    if (textAt(at + 4, at + 8) === 'IEND') return text;
    if (textAt(at + 4, at + 4 + HEAD.length) === HEAD) text = textAt(at + 4 + HEAD.length, at + 8 + bytes.getUint32(at));
  }
  throw new Error(`${name} is cut short.`);
}

/** @param {File} file */
async function sceneIn(file) {
  if (kindOf(file.name) !== 'scene') return sceneInFrame(file, file.name);
  if (file.size === 0) throw new Error(`${file.name} is empty.`);
  const bytes = await file.slice(0, 2 ** 20 + 1).arrayBuffer();
  return new TextDecoder({ 255: 'utf-16le', 254: 'utf-16be' }[new Uint8Array(bytes)[0]]).decode(bytes);
}

/** An archive's files, without their folders. Any other file stands for itself. @param {File} file */
export async function unpack(file) {
  if (kindOf(file.name) !== 'archive') return [file];
  const sent = [[nameOf(file), await keep(file)]];
  /** @type {string[]} */
  const paths = await (await ask('entries.json', [['scene', 'default']], sent)).json();
  const files = [];
  for (const [i, path] of paths.entries()) {
    const name = path.replace(/.*\//, '');
    // A sprite sheet's atlas is no scene, but the sheet beside it carries one.
    if (!name || name.startsWith('.') || (path === 'marble.json' && paths.includes('marble.png'))) continue;
    files.push(new File([await (await ask('entry.bin', [['scene', 'default'], ['item', String(i)]], sent)).blob()], name));
  }
  if (files.length === 0) throw new Error(`${file.name} has no files in it.`);
  return files;
}

/** Of several scenes, it is the one that no other names. A frame that comes with models and names none of them is a texture.
 * @param {File[]} files @param {boolean} mayBeFrame */
export async function findScene(files, mayBeFrame) {
  const scenes = files.filter(({ name }) => kindOf(name) === 'scene');
  const candidates = scenes.length > 0 || !mayBeFrame ? scenes : files;
  const texts = await Promise.all(candidates.map(sceneIn));
  const models = scenes.length > 0 ? [] : files.filter(({ name }) => kindOf(name) === 'model');
  const isTexture = (/** @type {string} */ yaml) => models.length > 0 && !models.some(({ name }) => names(yaml, name));
  const roots = candidates.flatMap((file, i) => {
    const yaml = texts[i];
    return yaml === undefined || isTexture(yaml) || texts.some((text, k) => k !== i && names(text ?? '', file.name)) ? [] : [{ file, yaml }];
  });
  if (roots.length > 1) throw new Error(`Drop one scene at a time: these are ${roots.map(({ file }) => file.name).join(' and ')}.`);
  return roots.at(0);
}

/** The checksum of the files that a frame was made from. @param {string | undefined} text */
const inputsOf = (text) => text?.match(/^# Inputs ([\da-f]+)$/m)?.[1];

/** For a task whose turn it is. The server folds any parents in, and leaves out what is the default. The work on show
 * stays unless the scene can be drawn.
 * @param {Scene} scene @param {import('./history.js').History} history @param {{file: File, yaml: string}} found @param {File[]} others */
export async function open(scene, history, { file, yaml }, others) {
  const draft = new Draft('scene=default');
  draft.files = new Map(scene.draft.usedFiles());
  draft.parts = new Set(scene.draft.parts);
  for (const other of others) draft.files.set(nameOf(other), await keep(other));
  draft.yaml = await (await ask('scene.yaml', [...draft.query(), ['yaml', yaml]], [...draft.files].slice(-8))).text();
  for (const name of others.map(nameOf)) {
    if (kindOf(name) !== 'scene' && !names(draft.yaml, name)) draft.parts.add(name);
  }
  const trial = await (await scene.ask('render.png', { size: '8x8', quality: 'draft' }, {}, draft)).blob();
  const [wanted, got] = [inputsOf(yaml), inputsOf(await sceneInFrame(trial, 'The picture'))];
  await history.visit(draft);
  const frame = yaml.match(/^# Frame (\d+)/)?.[1] ?? scene.get('animation.still');
  if (frame !== '0' || !scene.clock.isPlaying || yaml.startsWith('# Frame')) scene.clock.seek(Number(frame));
  report('opened', wanted && got && wanted !== got ? `${file.name} was made with other files of the same names, so this is not the same picture.` : '');
}
