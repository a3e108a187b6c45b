// One key's row: its input, its keyframe, and what is wrong with it.
import { button, byId, change, make } from './dom.js';
import { useFile } from './drops.js';
import { inputFor } from './inputs.js';
import { keyframeAt, keyframesOf } from './keyframes.js';
import { act, messageOf } from './messages.js';
import { cureFor, whyIdle } from './needs.js';

/** @typedef {import('./scene.js').Param} Param */
/** @typedef {import('./scene.js').Scene} Scene */

/** @param {Param} param @param {string} label @param {Scene} scene */
export function rowFor(param, label, scene) {
  const { key } = param;
  const refusal = make('p', { className: 'refusal', role: 'alert', hidden: true });
  let shown = '';
  const revert = (reason = '') => {
    change(refusal, { textContent: reason, hidden: !reason });
    show(shown = scene.get(key));
  };
  const { elements, show } = inputFor(param, {
    slide: (value) => scene.slide(key, value),
    propose: (value) => scene.propose(key, value).then(() => revert(), (error) => revert(messageOf(error))),
    upload: (file) => act(() => useFile(scene, key, file)),
    revert,
  });
  Object.assign(elements[0], { id: key, ariaLabel: null });
  const thenFocus = (/** @type {(string | null)[][]} */ settings) => {
    scene.setAll(settings);
    elements[0].focus();
  };
  const reset = Object.assign(button('↺', () => thenFocus([[key, null]]), `Reset ${key}`), { className: 'reset' });
  const keyframe = Object.assign(button('◆', () => scene.toggleKeyframe(key), `Keyframe for ${key}`), { className: 'keyframe' });
  const reason = make('span');
  const cure = button('Turn on', () => thenFocus(cureFor(scene, key)), `Turn on what ${key} needs`);
  const why = make('p', { className: 'why' }, reason, cure);
  const element = make('div', { className: 'row' }, why, make('label', { htmlFor: key }, label),
    make('div', { className: 'inputs' }, ...elements), param.can_change ? keyframe : make('span'), reset, refusal);
  for (const type of ['pointerenter', 'pointerdown', 'focusin']) {
    element.addEventListener(type, () => change(byId('help'), { textContent: `${key}: ${param.meaning}.` }));
  }

  /** Of rows that are idle for one reason, only the first says it. @param {string} reasonAbove */
  const update = (reasonAbove) => {
    if (scene.get(key) !== shown) revert();
    const own = whyIdle(scene, key);
    change(reason, { textContent: own });
    change(why, { hidden: !own || own === reasonAbove });
    if (own && !why.hidden) change(cure, { hidden: cureFor(scene, key).length === 0 });
    const marks = { row: true, idle: own, changed: scene.isChanged(key), moves: scene.moves(key) };
    change(element, { className: Object.entries(marks).flatMap(([name, isSo]) => (isSo ? name : [])).join(' ') });
    change(keyframe, { ariaPressed: String(scene.moves(key) && Boolean(keyframeAt(keyframesOf(scene.values[key]), scene.clock))) });
    return own;
  };
  return { key, element, words: `${key} ${label} ${param.meaning}`.toLowerCase(), update };
}
