// Follows the served file, and notices when the server comes back.
import { button, byId, sleep } from './dom.js';
import { act, attempt, report } from './messages.js';
import { request } from './server.js';

/** @typedef {import('./scene.js').Scene} Scene */
/** @typedef {import('./scene.js').Values} Values */

const POLL_MS = 400;

/** The user's value stays until they have chosen. @param {Scene} scene @param {string} key @param {string} saved */
function offerChoice(scene, key, saved) {
  const source = `conflict in ${key}`;
  const settle = () => report(source, '');
  const takeSaved = () => {
    act(() => scene.edit((draft) => draft.base || draft.set(key, null)));
    settle();
  };
  const theirs = key === 'marbles' ? 'changed the list of marbles' : `set ${key} to ${saved}`;
  report(source, `The file has ${theirs}, but the page has changed that too.`,
    [button("Use the file's", takeSaved), button('Keep mine', settle)]);
}

/** @param {Scene} scene @param {Values} before @param {Values} after */
function findConflicts(scene, before, after) {
  const overridden = new Set([...scene.draft.changes.keys()].map((key) => key.replace(/^marbles\..*/, 'marbles')));
  for (const key of scene.draft.base ? [] : overridden) {
    if (after[key] !== before[key] && after[key] !== scene.values[key]) offerChoice(scene, key, after[key]);
  }
}

/** @param {Scene} scene */
export async function watch(scene) {
  let revision = 0;
  /** @type {Values | undefined} */
  let saved;
  for (; ; await sleep(POLL_MS)) {
    if (document.hidden) continue;
    await attempt('server', async () => {
      const known = revision;
      revision = 0; // so that all is read again after a failure
      const status = await (await request('revision.json')).json();
      report('file', status.mistake);
      if (status.revision !== known) {
        const { values } = await (await request('state.json')).json();
        if (saved) findConflicts(scene, saved, values);
        saved = values;
        scene.revision++;
        scene.look();
      } else if (scene.clock.isPlaying && byId('lanes').childElementCount > 0) {
        scene.look(); // so that the controls follow their keyframes
      }
      revision = status.revision;
    });
  }
}
