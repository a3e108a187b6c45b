// Files in: scenes and frames are opened, and the rest are given to keys.
import { byId } from './dom.js';
import { Draft } from './draft.js';
import { act, notify } from './messages.js';
import { cureFor } from './needs.js';
import { IS_SCENE, IS_SOUND, IS_TABLE, ask, isKept, keep } from './server.js';

/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {import('./history.js').History} History */

/** Files that can have only one use, wherever they are dropped. @type {[RegExp, string][]} */
const USES = [[/\.hdr$/i, 'environment.map'], [/\.npy$/i, 'smoke.grid'], [IS_SOUND, 'animation.audio']];

/** Of other images, in turn. */
const IMAGE_KEYS = ['maps.height', 'maps.displacement', 'volume.image'];

/** Quotes and backslashes would be escaped in a scene's text. @param {File} file */
const nameOf = (file) => file.name.replace(/["\\\p{Cc}]/gu, '_');

/** It gives the name that the draft has for the file. @param {Draft} draft @param {File} file */
async function addFile(draft, file) {
  const key = await keep(file);
  const taken = new Map(draft.usedFiles());
  let name = nameOf(file);
  for (let i = 2; taken.has(name); i++) name = `${i}-${nameOf(file)}`;
  draft.files.set(name, key);
  return name;
}

/** @param {Scene} scene @param {string} key @param {File} file */
const settingsFor = async (scene, key, file) => [...cureFor(scene, key), [key, `./${await addFile(scene.draft, file)}`]];

/** @param {Scene} scene @param {string} key @param {File} file */
export const useFile = async (scene, key, file) => scene.setAll(await settingsFor(scene, key, file));

/** The scene that a file is, or that a frame carries in its first chunks. @param {File} file */
async function sceneIn(file) {
  const bytes = await file.slice(0, 2 ** 20 + 1).arrayBuffer();
  const lead = new Uint8Array(bytes);
  if (IS_SCENE.test(file.name)) return new TextDecoder({ 255: 'utf-16le', 254: 'utf-16be' }[lead[0]]).decode(bytes);
  const textAt = (/** @type {number} */ start, /** @type {number} */ length) => new TextDecoder().decode(lead.subarray(start, start + length));
  if (textAt(1, 3) !== 'PNG') return undefined;
  const HEAD = 'iTXtmarbler\0\0\0\0\0';
  for (let at = 8, length = 0; at + 8 <= lead.length; at += 12 + length) {
    length = new DataView(bytes).getUint32(at);
    if (textAt(at + 4, HEAD.length) === HEAD) return textAt(at + 4 + HEAD.length, length + 4 - HEAD.length);
  }
  return undefined;
}

/** The server folds any parents in, and leaves out what is the default.
 * @param {Scene} scene @param {History} history @param {string} yaml @param {File[]} others */
async function open(scene, history, yaml, others) {
  const draft = new Draft('scene=default');
  draft.files = new Map(scene.draft.usedFiles());
  for (const file of others) draft.files.set(nameOf(file), await keep(file));
  const sent = [...draft.files].slice(-8);
  draft.yaml = await (await ask('scene.yaml', [...draft.query(), ['yaml', yaml]], sent)).text();
  await history.visit(draft);
  const frame = yaml.match(/^# Frame (\d+)/)?.[1] ?? scene.get('animation.still');
  if (frame !== '0' || !scene.clock.isPlaying || yaml.startsWith('# Frame')) scene.clock.seek(Number(frame));
}

/** Of several scenes, it is the one that no other names. @param {File[]} files @param {boolean} mayBeFrame */
async function findScene(files, mayBeFrame) {
  const scenes = files.filter(({ name }) => IS_SCENE.test(name));
  const candidates = scenes.length > 0 || !mayBeFrame ? scenes : files;
  const texts = await Promise.all(candidates.map(sceneIn));
  const roots = candidates.flatMap((file, i) => (
    texts[i] === undefined || texts.some((text, k) => k !== i && text?.includes(file.name)) ? [] : [{ file, yaml: texts[i] }]));
  if (roots.length > 1) throw new Error(`Drop one scene at a time: these are ${roots.map(({ file }) => file.name).join(' and ')}.`);
  return roots[0];
}

/** @param {Scene} scene @param {File[]} files @param {string} [zone] the key that the first image was dropped on */
async function giveToKeys(scene, files, zone) {
  const free = [...new Set([zone ?? IMAGE_KEYS[0], ...IMAGE_KEYS])];
  const [settings, news] = [/** @type {string[][]} */ ([]), /** @type {string[]} */ ([])];
  for (const file of files) {
    const wanted = scene.draft.files.get(nameOf(file));
    if (IS_TABLE.test(file.name) || (wanted && !await isKept(wanted))) {
      scene.draft.files.set(nameOf(file), await keep(file));
      news.push(wanted ? `${file.name} is back.` : `Type {csv: ${file.name}} in a field to use it.`);
      continue;
    }
    const isLight = !zone && /\.exr$/i.test(file.name);
    const key = USES.find(([kind]) => kind.test(file.name))?.[1] ?? (isLight ? 'environment.map' : free.shift());
    if (!key || settings.some(([other]) => other === key)) throw new Error(`There is no key left for ${file.name}. Drop fewer files at once.`);
    settings.push(...await settingsFor(scene, key, file));
    news.push(`${file.name} is now ${key}.`);
  }
  await scene.setAll(settings);
  notify(news.join(' '));
}

/** @param {Scene} scene @param {History} history @param {File[]} files @param {string} [zone] */
async function take(scene, history, files, zone) {
  const found = await findScene(files, !zone);
  if (!found) return giveToKeys(scene, files, zone);
  return open(scene, history, found.yaml, files.filter((file) => file !== found.file)).catch((error) => {
    const hint = error.message.includes('was not sent') ? '. Drop the scene and its files together.' : '';
    throw new Error(error.message.replace(/^scene(?=:)/, () => found.file.name) + hint);
  });
}

/** @param {Scene} scene @param {History} history */
export function acceptFiles(scene, history) {
  const overlay = byId('drop');
  document.ondragenter = (event) => { overlay.hidden = !event.dataTransfer?.types.includes('Files'); };
  document.ondragleave = (event) => { if (!event.relatedTarget) overlay.hidden = true; };
  document.ondragover = (event) => {
    event.preventDefault();
    for (const zone of overlay.children) zone.classList.toggle('over', zone === event.target);
  };
  document.ondrop = (event) => {
    const files = [...event.dataTransfer?.files ?? []];
    overlay.hidden = true;
    if (files.length === 0) return;
    event.preventDefault();
    const folder = [...event.dataTransfer?.items ?? []].map((item) => item.webkitGetAsEntry()).find((entry) => entry?.isDirectory);
    const archive = files.find(({ name }) => /\.zip$/i.test(name));
    const zone = event.target instanceof HTMLElement ? event.target.dataset.key : undefined;
    act(async () => {
      if (folder) throw new Error(`${folder.name} is a folder. Drop the files that are in it.`);
      if (archive) throw new Error(`${archive.name} is an archive. Unpack it, and drop its files together.`);
      await take(scene, history, files, zone);
    });
  };
  const picker = byId('open-files');
  byId('open').onclick = () => picker.click();
  picker.onchange = () => {
    const files = [...picker.files];
    picker.value = '';
    byId('gallery').close();
    act(() => take(scene, history, files));
  };
}
