// Gives dropped files to keys. All of it is one edit, so a file that the server cannot use replaces nothing.
import { driverOf } from './keyframes.js';
import { kindOf, nameOf } from './kinds.js';
import { notify } from './messages.js';
import { cureFor } from './needs.js';
import { isKept, keep } from './server.js';
import { setItems, write } from './settings.js';

/** @typedef {import('./draft.js').Draft} Draft */
/** @typedef {import('./scene.js').Scene} Scene */

/** Images go to these in turn. */
const IMAGE_KEYS = ['maps.height', 'maps.displacement', 'volume.image'];

/** The kind of file that a key takes. @param {string} key */
const kindFor = (key) => (key.endsWith('.font') ? 'font'
  : { 'animation.audio': 'sound', 'figure.model': 'model', 'tracks.csv': 'table', 'smoke.grid': 'grid' }[key] ?? 'image');

/** The key for a file that can have only one use. @param {Scene} scene @param {File} file @param {string} [zone] */
async function ownKeyOf(scene, file, zone) {
  if (/\.hdr$/i.test(file.name) || (!zone && /\.exr$/i.test(file.name))) return 'environment.map';
  const kind = kindOf(file.name);
  if (kind === 'table') return /\bx\W+y\W+z\b/i.test(await file.slice(0, 4096).text()) ? 'tracks.csv' : undefined;
  const font = zone === 'inlay.image' || (scene.get('inlay.text') && !scene.get('decal.text')) ? 'inlay.font' : 'decal.font';
  return { sound: 'animation.audio', model: 'figure.model', grid: 'smoke.grid', font }[kind];
}

/** Whatever followed the old soundtrack follows the new one. @param {Scene} scene @param {Draft} draft @param {string} name */
async function moveFollowers(scene, draft, name) {
  const { values, items } = await scene.stateOf({});
  const old = values['animation.audio'].split('/').pop();
  const moved = (/** @type {string} */ text) => text.replace(/\{audio: "[^"]*"/g, (start) => (
    old === 'none' || driverOf(start)?.name === old ? `{audio: "./${name}"` : start));
  for (const [key, value] of Object.entries(values)) {
    if (scene.params.get(key)?.can_change && moved(value) !== value) draft.set(key, moved(value));
  }
  if (items.some((item) => moved(item) !== item)) setItems(draft, items.map(moved));
}

/** A file keeps its name, unless another key uses other contents under that name. It gives what to tell the user.
 * @param {Scene} scene @param {Draft} draft @param {string} key @param {File} file @param {number} frame */
export async function giveToKey(scene, draft, key, file, frame) {
  const checksum = await keep(file, kindFor(key));
  const taken = new Map(draft.usedFiles());
  let name = nameOf(file);
  const isFree = () => (taken.get(name) ?? checksum) === checksum || scene.get(key) === `./${name}` || kindFor(key) === 'sound';
  for (let i = 2; !isFree(); i++) name = `${i}-${nameOf(file)}`;
  draft.files.set(name, checksum);
  if (key === 'animation.audio') await moveFollowers(scene, draft, name);
  for (const [other, value] of [...cureFor(scene, key), [key, `./${name}`]]) await write(scene, draft, other, value, frame);
  return `${file.name} is now ${key}.${name === nameOf(file) ? '' : ` Another file has its name, so it is called ${name}. Save scene packs both.`}`;
}

/** @param {Scene} scene @param {Draft} draft @param {File[]} files @param {number} frame @param {string} [zone] */
async function giveAll(scene, draft, files, frame, zone) {
  const free = [...new Set([zone ?? IMAGE_KEYS[0], ...IMAGE_KEYS])];
  const inUse = new Map(draft.usedFiles());
  const hasModel = files.some(({ name }) => kindOf(name) === 'model' && !inUse.has(name)) || files.some(({ name }) => kindOf(name) === 'part');
  const isChosen = (/** @type {File} */ file) => zone && kindFor(zone) === kindOf(file.name);
  const [given, news] = [new Set(), /** @type {string[]} */ ([])];
  if (files.some(({ name }) => kindOf(name) === 'model' && !inUse.has(name))) draft.parts.clear();
  for (const file of files) {
    const [name, kind] = [nameOf(file), kindOf(file.name)];
    const old = inUse.get(name);
    const isPart = kind === 'part' || (hasModel && kind === 'image');
    const isRenewed = old && (!isChosen(file) || !await isKept(old));
    const own = isChosen(file) && kind !== 'image' ? zone : await ownKeyOf(scene, file, zone);
    if (isPart || isRenewed || (kind === 'table' && !own)) {
      draft.files.set(name, await keep(file));
      if (isPart) draft.parts.add(name);
      if (old) news.push(old === draft.files.get(name) ? `${name} is in use.` : `${name} has replaced the other file of that name.`);
      else if (!isPart) news.push(`Type {csv: ${name}} in a field to use it.`);
      continue;
    }
    const key = own ?? (zone && kindFor(zone) !== 'image' && files.length === 1 ? zone : free.shift());
    if (!key || given.has(key)) throw new Error(`There is no key left for ${file.name}. Drop fewer files at once.`);
    given.add(key);
    news.push(await giveToKey(scene, draft, key, file, frame));
  }
  return news.join(' ');
}

/** For a task whose turn it is.
 * @param {Scene} scene @param {File[]} files @param {string} [zone] the key that the user chose for the first file of its kind */
export async function useFiles(scene, files, zone) {
  const draft = scene.draft.copy();
  const news = await giveAll(scene, draft, files, scene.clock.frame, zone);
  await scene.accept(draft).catch((error) => {
    const hint = error.message.includes('was not sent') ? '. Drop a model together with the files that it names.' : '';
    throw new Error(error.message.replace('the dropped file', () => (files.length === 1 ? files[0].name : 'a dropped file')) + hint);
  });
  notify(news);
}
