// One key's row: its input, its keyframe, what drives it, and what is wrong with it.
import { cautionAbout } from './colors.js';
import { button, byId, change, make } from './dom.js';
import { driverEditor, soundButton } from './driver.js';
import { useFiles } from './files.js';
import { inputFor } from './inputs.js';
import { driverOf, keyframeAt, keyframesOf } from './keyframes.js';
import { messageOf } from './messages.js';
import { cureFor, effectOf } from './needs.js';
import { toggleKeyframe } from './settings.js';

/** @typedef {import('./scene.js').Param} Param */
/** @typedef {import('./scene.js').Scene} Scene */

/** @param {Param} param @param {string} label @param {Scene} scene */
export function rowFor(param, label, scene) {
  const { key } = param;
  const refusal = make('p', { className: 'refusal', role: 'alert', hidden: true });
  /** While the row has edits on their way, it shows what the user did and not the scene's older value. */
  let waiting = 0;
  /** @type {string | undefined} */
  let shown;
  /** @type {ReturnType<typeof driverEditor> | undefined} */
  let driver;
  const showValue = () => {
    if (waiting > 0) return;
    if (shown !== scene.get(key)) show(shown = scene.get(key));
    driver?.update();
  };
  const showRefusal = (reason = '') => {
    change(refusal, { textContent: reason, hidden: !reason });
    if (reason) refusal.scrollIntoView({ block: 'nearest' });
    else for (const field of element.querySelectorAll('.sent')) field.classList.remove('sent');
    shown = undefined;
    showValue();
  };
  /** @type {import('./driver.js').Run} */
  const run = async (edit) => {
    waiting++;
    const reason = await edit.then(() => '', messageOf);
    waiting--;
    showRefusal(reason);
    return !reason;
  };
  const revert = () => showRefusal();
  scene.addEventListener('restore', () => refusal.hidden || revert());

  const { elements, show } = inputFor(param, {
    slide: (value) => run(scene.slide(key, value)),
    propose: (value) => run(scene.set(key, value)),
    upload: (files) => run(scene.inTurn(() => useFiles(scene, files, key))),
    revert,
  });
  Object.assign(elements[0], { id: key, ariaLabel: null });
  const thenFocus = (/** @type {Promise<unknown>} */ edit) => {
    run(edit);
    elements[0].focus();
  };
  const reset = Object.assign(button('↺', () => thenFocus(scene.set(key, null)), `Reset ${key}`), { className: 'reset' });
  const keyframe = Object.assign(button('◆', () => run(toggleKeyframe(scene, key)), `Keyframe for ${key}`), { className: 'keyframe' });
  const reason = make('span');
  const cure = button('Turn on', () => thenFocus(scene.setAll(() => cureFor(scene, key))), `Turn on what ${key} needs`);
  const why = make('p', { className: 'why' }, reason, cure);
  const caution = make('p', { className: 'caution', hidden: true });
  const name = make('label', { htmlFor: key }, label);
  const controls = make('fieldset', {}, make('div', { className: 'inputs' }, ...elements),
    ...param.can_change ? [keyframe, soundButton(param, scene, run)] : []);
  const element = make('div', { className: 'row' }, why, name, controls, reset, caution, refusal);
  for (const type of ['pointerenter', 'pointerdown', 'focusin']) {
    element.addEventListener(type, () => change(byId('help'), { textContent: `${key}: ${param.meaning}.` }));
  }

  /** Of rows that are idle for one reason, only the first says it. Away from its group, a row gives its whole key.
   * @param {string} reasonAbove @param {boolean} isFound */
  const update = (reasonAbove, isFound) => {
    const isDriven = scene.moves(key) && Boolean(driverOf(scene.values[key]));
    if (isDriven && !driver) refusal.before((driver = driverEditor(param, scene, run, revert)).element);
    if (!isDriven) driver = void driver?.element.remove();
    showValue();
    const { state, why: own } = effectOf(scene, key);
    const warning = param.type === 'color' ? cautionAbout(scene.get(key)) : '';
    change(name, { textContent: isFound ? key.replaceAll('.', '.\u200b') : label });
    change(controls, { disabled: isDriven || state === 'apart' });
    change(caution, { textContent: warning, hidden: !warning });
    change(reason, { textContent: own });
    change(why, { hidden: !own || own === reasonAbove });
    if (!why.hidden) change(cure, { hidden: state === 'apart' || cureFor(scene, key).length === 0 });
    const marks = { row: true, idle: own, changed: scene.isChanged(key), moves: scene.moves(key) };
    change(element, { className: Object.entries(marks).flatMap(([mark, isSo]) => (isSo ? mark : [])).join(' ') });
    change(keyframe, { ariaPressed: String(scene.moves(key) && Boolean(keyframeAt(keyframesOf(scene.values[key]), scene.clock))) });
    return own;
  };
  return { key, element, update };
}
