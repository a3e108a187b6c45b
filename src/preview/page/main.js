import { byId, change, make } from './dom.js';
import { acceptFiles } from './drops.js';
import { steerWith } from './gestures.js';
import { History } from './history.js';
import { listMarbles } from './marbles.js';
import { attempt } from './messages.js';
import { fillPanel } from './panel.js';
import { Player } from './player.js';
import { Scene } from './scene.js';
import { request } from './server.js';
import { offerWaysOut } from './takeaway.js';
import { showTimeline } from './timeline.js';
import { watch } from './watch.js';

/** @param {Scene} scene @param {History} history @param {string} served @param {string[]} builtIn */
function fillGallery(scene, history, served, builtIn) {
  for (const base of ['', ...builtIn]) {
    const picture = base ? make('img', { src: `${base}.jpg`, alt: '', loading: 'lazy' }) : make('span', { className: 'own', ariaHidden: 'true' }, '{ }');
    const choice = make('button', { type: 'button' }, picture, base || 'served');
    choice.onclick = () => {
      byId('gallery').close();
      history.visit(history.lastDraftOf(base));
    };
    scene.addEventListener('change', () => change(choice, { ariaPressed: String(scene.draft.base === base && !scene.draft.yaml) }));
    byId('scenes').append(choice);
  }
  byId('show-scenes').onclick = () => byId('gallery').showModal();
  scene.addEventListener('change', () => {
    const { base, yaml, changes } = scene.draft;
    change(byId('scene-name'), { textContent: (yaml ? 'opened scene' : base || served || 'default') + (changes.size ? ', changed' : '') });
  });
}

attempt('start', async () => {
  const { params, served, scenes } = await (await request('catalogue.json')).json();
  const scene = new Scene(params);
  const history = new History(scene);
  fillPanel(scene);
  fillGallery(scene, history, served, scenes);
  listMarbles(scene);
  showTimeline(scene);
  offerWaysOut(scene, history);
  acceptFiles(scene, history);
  steerWith(byId('picture'), scene);
  byId('shuffle').onclick = () => scene.setAll([['seed', Math.random().toString(36).slice(2, 8)]]);
  byId('reset').onclick = () => scene.adopt(Object.assign(scene.draft.copy(), { changes: new Map() }));
  await scene.look(); // so that the controls have values, even if the address has a mistake
  await history.follow(/** @type {PerformanceNavigationTiming} */ (performance.getEntriesByType('navigation')[0]).type === 'reload');
  new Player(scene);
  watch(scene);
});
