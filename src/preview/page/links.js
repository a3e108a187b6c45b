// Reads a link that may have been mistyped, cut or made for another scene.
import { Draft } from './draft.js';
import { report } from './messages.js';
import { Refusal } from './server.js';

/** @typedef {import('./scene.js').Scene} Scene */

/** Why the server refuses a draft, or nothing. A file that this browser lacks is no fault of the link's.
 * @param {Scene} scene @param {Draft} draft */
const faultOf = (scene, draft) => scene.draw(draft).then(() => '', (error) => (error instanceof Refusal ? error.message : ''));

/** The draft without the parts that the server refuses, which the user is told of. @param {Scene} scene @param {Draft} whole */
export async function salvage(scene, whole) {
  if (!await faultOf(scene, whole)) return whole;
  let kept = Object.assign(new Draft(), { files: whole.files, parts: whole.parts });
  let left = whole.query();
  const faults = [];
  // A value may be right only with a later one, so those that fail are tried again.
  for (let before = Infinity; left.length < before;) {
    const tried = left;
    [before, left, faults.length] = [tried.length, [], 0];
    for (const [key, value] of tried) {
      const draft = kept.copy();
      draft.read(key, value);
      const fault = await faultOf(scene, draft);
      if (fault) {
        left.push([key, value]);
        faults.push(fault);
      } else {
        kept = draft;
      }
    }
  }
  if (left.length > 0) report('action', `The link is open without ${left.map(([key]) => key).join(', ')}. ${faults.join('. ')}`);
  return kept;
}
