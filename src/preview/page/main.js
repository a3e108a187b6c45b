import { attempt, byId, make, request } from './dom.js';
import { acceptDrops, copyCommand, download } from './files.js';
import { steerWith } from './orbit.js';
import { fillPanel } from './panel.js';
import { Player } from './player.js';
import { Scene } from './scene.js';

/** @param {Scene} scene @param {string} served @param {string[]} builtIn */
function fillStrip(scene, served, builtIn) {
  for (const base of ['', ...builtIn]) {
    const picture = base ? make('img', { src: `${base}.jpg`, alt: '' }) : make('span', { className: 'own', ariaHidden: 'true' }, '{ }');
    const button = make('button', { type: 'button', onclick: () => scene.open(base) }, picture, base || 'served');
    scene.addEventListener('change', () => { button.ariaPressed = String(scene.base === base); });
    byId('scenes').append(button);
  }
  scene.addEventListener('change', () => {
    byId('scene-name').textContent = (scene.base || served || 'default') + (scene.changes.size ? ', changed' : '');
  });
}

attempt('start', async () => {
  const { params, served, scenes } = await (await request('catalogue.json')).json();
  const scene = new Scene();
  fillPanel(byId('controls'), params, scene);
  fillStrip(scene, served, scenes);
  await scene.refresh();
  const player = new Player(scene);
  steerWith(byId('picture'), scene, () => player.toggle());
  acceptDrops(scene);
  byId('shuffle').onclick = () => scene.set('seed', Math.random().toString(36).slice(2, 8));
  byId('reset').onclick = () => scene.reset();
  byId('save-yaml').onclick = () => download(`scene.yaml?${scene.query()}`, 'marble.yaml');
  byId('save-png').onclick = () => download(`render.png?${scene.query({ frame: String(player.frame) })}`, 'marble.png');
  byId('copy-command').onclick = () => copyCommand(scene, player.frame);
  scene.watch();
});
