// A problem stays until it is mended or dismissed. A notice passes.
import { button, byId, change, make } from './dom.js';

/** @type {Map<string, HTMLElement>} */
const problems = new Map();

/** Each source has one problem at a time; an empty message clears it.
 * @param {string} source @param {string} message @param {HTMLElement[]} [answers] */
export function report(source, message, answers) {
  if (problems.get(source)?.dataset.message === message) return;
  problems.get(source)?.remove();
  problems.delete(source);
  const isKnown = [...problems.values()].some((other) => other.dataset.message === message);
  if (!message || isKnown) return;
  /** @type {HTMLElement} */
  const problem = make('p', {}, make('span', {}, message), ...answers ?? [button('✕', () => problem.remove(), 'Dismiss')]);
  problem.dataset.message = message;
  problems.set(source, byId('problems').appendChild(problem));
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Runs a task, and shows its failure until it next succeeds.
 * @param {string} source @param {() => Promise<unknown>} task */
export async function attempt(source, task) {
  try {
    await task();
    report(source, '');
  } catch (error) {
    if (!(error instanceof Error && error.name === 'AbortError')) report(source, messageOf(error));
  }
}

/** Runs what the user asks for, and shows its failure until they next ask for something.
 * @param {() => Promise<unknown>} task */
export function act(task) {
  report('action', '');
  return task().catch((error) => report('action', messageOf(error)));
}

let noticeTimer = 0;

/** @param {string} message */
export function notify(message) {
  change(byId('notice'), { textContent: message });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => change(byId('notice'), { textContent: '' }), 3000 + 50 * message.length);
}
