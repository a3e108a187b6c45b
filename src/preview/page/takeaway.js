// The ways out. Each gives the picture on show, at its frame.
import { byId, change, make, sleep } from './dom.js';
import { act, messageOf, notify } from './messages.js';
import { request } from './server.js';

/** @typedef {import('./scene.js').Scene} Scene */

/** @param {Scene} scene @returns {Record<string, string>} */
function atFrame(scene) {
  const frame = String(scene.clock.frame);
  return frame === scene.get('animation.still') ? {} : { 'animation.still': frame };
}

/** @param {Response} response @param {string} name */
async function download(response, name) {
  const href = URL.createObjectURL(await response.blob());
  make('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** Over plain HTTP beyond loopback a page has no clipboard. @param {string} text @param {string} notice */
async function copy(text, notice) {
  try {
    await navigator.clipboard.writeText(text);
    notify(notice);
  } catch {
    change(byId('to-copy'), { value: text });
    byId('copy').showModal();
    byId('to-copy').select();
  }
}

/** @param {Scene} scene */
async function saveScene(scene) {
  const ending = scene.hasFiles ? 'zip' : 'yaml';
  await download(await scene.ask(`scene.${ending}`, atFrame(scene)), `marble.${ending}`);
}

/** @param {Scene} scene */
function exportSize(scene) {
  const sides = scene.numbers('film.size');
  const scale = Number(byId('export-size').value) / Math.max(...sides) || 1;
  return sides.map((side) => Math.max(1, Math.round(side * scale))).join('x');
}

/** @param {AbortSignal} signal */
async function showProgress(signal) {
  byId('export-progress').removeAttribute('value');
  for (await sleep(200); !signal.aborted; await sleep(200)) {
    const { done, total } = await (await request('progress.json', { signal })).json();
    if (total > 1) change(byId('export-progress'), { max: total, value: done });
  }
}

/** Hanging up is what stops the server's work. @param {Scene} scene */
async function runExport(scene) {
  const controller = new AbortController();
  const { signal } = controller;
  const ending = byId('export-kind').value;
  const showBusy = (/** @type {boolean} */ isBusy) => {
    change(byId('export-progress'), { hidden: !isBusy });
    change(byId('export-start'), { disabled: isBusy });
  };
  byId('export').onclose = () => controller.abort();
  change(byId('export-problem'), { textContent: '' });
  showBusy(true);
  showProgress(signal).catch(() => {}); // the export itself tells of any failure
  try {
    const { more, draft } = await scene.inTurn(() => ({ more: { ...atFrame(scene), size: exportSize(scene) }, draft: scene.draft }));
    await download(await scene.ask(`export.${ending}`, more, { method: 'POST', signal }, draft), `marble.${ending}`);
    byId('export').close();
  } catch (error) {
    if (!signal.aborted) change(byId('export-problem'), { textContent: messageOf(error) });
  }
  controller.abort();
  showBusy(false);
}

/** @param {Scene} scene */
function offerExports(scene) {
  const describe = () => {
    const isStill = byId('export-kind').value === 'png';
    const { frame, count } = scene.clock;
    change(byId('export-loop'), { checked: scene.get('animation.loop') === 'true', disabled: isStill });
    change(byId('export-facts'), { textContent: `${exportSize(scene)} pixels, ${isStill ? `frame ${frame}` : `${count} frames`}` });
  };
  scene.addEventListener('values', describe);
  byId('export-size').onchange = describe;
  byId('export-kind').onchange = () => {
    byId('export-size').value = { zip: '256', gif: '512' }[String(byId('export-kind').value)] ?? '0';
    describe();
  };
  byId('export-loop').onchange = () => scene.set('animation.loop', String(byId('export-loop').checked)).catch((error) => {
    change(byId('export-problem'), { textContent: messageOf(error) });
    describe();
  });
  byId('export-start').onclick = () => runExport(scene);
  byId('show-export').onclick = () => {
    scene.clock.pause();
    describe();
    byId('export').showModal();
  };
}

/** @param {Scene} scene @param {import('./history.js').History} history */
export function offerWaysOut(scene, history) {
  const aboutFiles = (/** @type {string} */ words) => (scene.draft.usedFiles().length > 0 ? words : '');
  const onPress = (/** @type {string} */ id, /** @type {() => Promise<void>} */ task) => { byId(id).onclick = () => act(() => scene.inTurn(task)); };
  onPress('save-scene', () => saveScene(scene));
  onPress('copy-link', () => copy(history.link(), `Copied the link.${aboutFiles(' Another browser will ask for your files.')}`));
  onPress('copy-command', async () => {
    const command = await (await scene.ask('command.txt', atFrame(scene))).text();
    await copy(command, `Copied the command.${aboutFiles(' Run it in the folder that has your files.')}`);
  });
  offerExports(scene);
}
