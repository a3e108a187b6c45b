// The inputs for each type of key.
import { mendColor } from './colors.js';
import { button, make } from './dom.js';
import { gradientEditor } from './gradient.js';
import { makePicker } from './picker.js';
import { makeSlider } from './slider.js';

/** @typedef {import('./scene.js').Param} Param */
/** @typedef {import('./scene.js').NewValue} NewValue */
/** `propose` gives whether the value was accepted.
 * @typedef {{slide: (value: NewValue) => unknown, propose: (value: NewValue) => Promise<boolean>,
 *   upload: (files: File[]) => unknown, revert: () => void}} Actions */
/** The first element is the one that the label names.
 * @typedef {{elements: HTMLElement[], show: (value: string) => void}} Input */

/** Sends off what is being typed. A tap on a button does not always take the focus from a field. */
export function commitTyping() {
  for (const field of document.querySelectorAll('.typing')) field.dispatchEvent(new Event('commit'));
}

/** `mend` makes what people type into what the server takes. A field keeps the text that it has sent until its row
 * says that the text is settled, so a refusal wipes nothing.
 * @param {Param} param @param {Actions} actions @param {(typed: string) => string} mend @returns {Input} */
function text(param, { propose, revert }, mend = (typed) => typed) {
  const looks = { spellcheck: false, ariaLabel: `${param.key}, as text` };
  // Lettering may have several lines. Shift+Enter starts the next, since Enter sends the text.
  const field = param.key.endsWith('.text') ? make('textarea', { ...looks, rows: 2 }) : make('input', { ...looks, type: 'text' });
  const commit = () => {
    field.classList.remove('typing');
    field.classList.add('sent');
    propose(mend(field.value));
  };
  const isTyping = () => field.classList.contains('typing');
  field.oninput = () => field.classList.add('typing');
  field.onblur = () => isTyping() && commit();
  field.addEventListener('commit', commit);
  field.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === 'Enter' && !event.isComposing && !(event.shiftKey && field instanceof HTMLTextAreaElement)) {
      event.preventDefault();
      if (isTyping() || field.classList.contains('sent')) commit();
    }
    if (event.key !== 'Escape') return;
    field.classList.remove('typing');
    revert();
  };
  return { elements: [field], show: (value) => { if (!isTyping() && !field.classList.contains('sent')) field.value = value; } };
}

/** A key's range is what is safe, which is often far more than is useful. The field takes the rest.
 * @param {Param} param @param {number} value */
function usefulRange({ min, max, meaning, default: usual }, value) {
  const reach = /degrees/i.test(meaning) ? 180 : Math.max(4 * Math.abs(Number(usual)), 4);
  const most = max - min <= 4 ? Infinity : Math.max(reach, Math.abs(value) || 0);
  return { min: Math.max(min, -most), max: Math.min(max, most) };
}

/** A comma before three digits could mark thousands, and is left for the server to refuse.
 * @param {Param} param @param {Actions} actions @returns {Input} */
function number(param, actions) {
  // The slider goes to a typed number at once, or an arrow key would step from the old one.
  const propose = (/** @type {NewValue} */ value) => {
    if (value !== '' && Number.isFinite(Number(value))) place(String(value));
    return actions.propose(value);
  };
  const field = text(param, { ...actions, propose }, (typed) => typed.trim().replace(/^(?![-+]?[1-9]\d{0,2},\d{3}$)([-+]?\d*),(\d+)$/, '$1.$2'));
  const slider = makeSlider({}, (value) => {
    field.show(value);
    actions.slide(value);
  });
  const place = (/** @type {string} */ value) => {
    if (Number(value) === slider.valueAsNumber && slider.max) return;
    const { min, max } = usefulRange(param, Number(value));
    const step = param.type === 'whole' ? 1 : 10 ** Math.floor(Math.log10((max - min) / 100));
    Object.assign(slider, { min: Math.ceil(min / step) * step, max, step, value });
  };
  const show = (/** @type {string} */ value) => {
    field.show(String(Number(Number(value).toPrecision(8))));
    place(value);
  };
  return { elements: [slider, ...field.elements], show };
}

/** @param {Param} param @param {Actions} actions @returns {Input} */
function color(param, actions) {
  const field = text(param, actions, mendColor);
  const picker = makePicker({}, actions.slide);
  return { elements: [picker.element, ...field.elements], show: (value) => [field, picker].forEach(({ show }) => show(value)) };
}

/** @param {Param} param @param {Actions} actions @returns {Input} */
function colors(param, actions) {
  const field = text(param, actions, (typed) => (/^\s*\[.*\]\s*$/.test(typed) ? typed.trim() : `[${mendColor(typed)}]`));
  const editor = gradientEditor(param, actions);
  return { elements: [...field.elements, ...editor.elements], show: (value) => [field, editor].forEach(({ show }) => show(value)) };
}

/** @param {Param} param @param {Actions} actions @returns {Input} */
function choice({ choices }, { propose }) {
  const menu = make('select', { onchange: () => propose(menu.value) }, ...choices.map((name) => new Option(name)));
  const file = make('option', { disabled: true });
  const show = (/** @type {string} */ value) => {
    file.remove();
    if (!choices.includes(value)) menu.append(Object.assign(file, { value, textContent: value.split('/').pop() }));
    menu.value = value;
  };
  return { elements: [menu], show };
}

/** A button that has the user choose files. If `asks` says no, it goes on without any.
 * @param {string} face @param {string} name @param {(files: File[]) => unknown} use */
export function fileButton(face, name, use, asks = () => true) {
  const picker = make('input', { type: 'file', multiple: true, hidden: true });
  picker.onchange = () => {
    if (picker.files?.length) use([...picker.files]);
    picker.value = '';
  };
  return make('span', {}, button(face, () => (asks() ? picker.click() : use([])), name), picker);
}

/** @param {Param} param @param {Actions} actions @returns {Input} */
function image(param, actions) {
  const { elements, show } = choice(param, actions);
  return { elements: [...elements, fileButton('File…', `File for ${param.key}`, actions.upload)], show };
}

/** @param {Param} _param @param {Actions} actions @returns {Input} */
function toggle(_param, { propose }) {
  const box = make('input', { type: 'checkbox', onchange: () => propose(String(box.checked)) });
  return { elements: [box], show: (value) => { box.checked = value === 'true'; } };
}

/** @type {Record<string, (param: Param, actions: Actions) => Input>} */
const BY_TYPE = { whole: number, real: number, switch: toggle, choice, color, colors, stops: colors, image };

/** @param {Param} param @param {Actions} actions */
export const inputFor = (param, actions) => (BY_TYPE[param.type] ?? text)(param, actions);
