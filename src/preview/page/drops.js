// Files in: scenes and frames are opened, and the rest are given to keys.
import { byId } from './dom.js';
import { useFiles } from './files.js';
import { act } from './messages.js';
import { findScene, open, unpack } from './opening.js';

/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {import('./history.js').History} History */

/** An image that is in use is taken as that, even if it is a frame.
 * @param {Scene} scene @param {History} history @param {File[]} dropped @param {string} [zone] */
const take = (scene, history, dropped, zone) => scene.inTurn(async () => {
  const files = [];
  for (const file of dropped) files.push(...await unpack(file));
  const inUse = new Map(scene.draft.usedFiles());
  const found = await findScene(files.filter(({ name }) => !inUse.has(name)), !zone);
  if (found) {
    return open(scene, history, found, files.filter((file) => file !== found.file)).catch((error) => {
      const hint = error.message.includes('was not sent') ? '. Drop the scene and its files together.' : '';
      throw new Error(error.message.replace(/^scene(?=:)/, () => found.file.name) + hint);
    });
  }
  return useFiles(scene, files, zone);
});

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
    const zone = event.target instanceof HTMLElement ? event.target.dataset.key : undefined;
    act(async () => {
      if (folder) throw new Error(`${folder.name} is a folder. Drop the files that are in it.`);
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
