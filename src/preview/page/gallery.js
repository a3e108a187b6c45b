// The scenes to choose from, and the name of the one on show.
import { byId, change, make } from './dom.js';

/** @typedef {import('./scene.js').Scene} Scene */

/** The served scene comes first, and takes the place of its `twin`.
 * @param {Scene} scene @param {import('./history.js').History} history
 * @param {{served: string, scenes: string[], twin?: string}} catalogue */
export function fillGallery(scene, history, { served, scenes, twin }) {
  const nameOf = (/** @type {string} */ base) => base || (!twin && scenes.includes(served) ? `${served}, as served` : served);
  const tiles = ['', ...scenes.filter((name) => name !== twin)].map((base) => {
    const picture = make('img', { alt: '', loading: 'lazy' });
    const mark = make('span', { className: 'mark' });
    const choice = make('button', { type: 'button' }, picture, mark, nameOf(base));
    choice.onclick = () => {
      byId('gallery').close();
      scene.inTurn(() => history.visit(history.lastDraftOf(base)));
    };
    byId('scenes').append(choice);
    return () => {
      picture.src = base || twin ? `${base || twin}.jpg` : `render.jpg?size=176x176&quality=draft&background.type=gradient`;
      change(mark, { textContent: history.lastDraftOf(base).changes.size > 0 ? 'changed' : '' });
      change(choice, { ariaPressed: String(scene.draft.base === base && !scene.draft.yaml) });
    };
  });
  byId('show-scenes').onclick = () => {
    for (const update of tiles) update();
    byId('gallery').showModal();
  };
  scene.addEventListener('edit', () => {
    const { base, yaml, changes } = scene.draft;
    change(byId('scene-name'), { textContent: (yaml ? 'opened scene' : nameOf(base)) + (changes.size ? ', changed' : '') });
  });
}
