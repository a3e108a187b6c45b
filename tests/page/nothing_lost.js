// Work outlasts reloads, mistakes and servers.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

export async function editsOutlastReloadsAndServers(user) {
  await user.go();
  user.run('bake', 'noise2d', '--size', '32x16', '-o', 'my map.png');
  await user.drop(['my map.png']);
  await user.sees('maps.height', './my map.png');
  await user.type('volume.depth', '0.9');
  await user.sees('volume.depth', '0.9');
  user.unzip(await user.download('Save scene', 'zip'), 'kept');
  await user.reload();
  await user.seesScene('kept/marble.yaml');

  await user.press('Scenes…');
  await user.press('earth');
  await user.sees('maps.height', 'earth');
  await user.page.evaluate(() => history.back());
  await user.sees('volume.depth', '0.9');

  await user.server.stop();
  await user.sees('problems', /does not answer/, 'innerText');
  await user.press('Undo');
  await user.startServer(new URL(user.server.address).port);
  await user.sees('maps.height', 'earth');
  await user.press('Redo');
  await user.seesScene('kept/marble.yaml');
  await user.sees('problems', '', 'innerText');
}

export async function everythingCanBeUndone(user) {
  await user.go();
  await user.drag(await user.pointIn('[id="volume.depth"]', 0.3, 0.5), 30, 0, 1000); // a drag is one step, even with a rest in it
  const dragged = await user.savedScene();
  assert.match(dragged, /depth/);
  await user.press('Shuffle seed');
  const shuffled = await user.savedScene();
  await user.press('Reset all');
  await user.sees('seed', '0');
  await user.reload();
  await user.press('Undo');
  assert.equal(await user.savedScene(), shuffled);
  await user.page.keyboard.down('Control');
  await user.page.keyboard.press('z');
  await user.page.keyboard.up('Control');
  assert.equal(await user.savedScene(), dragged);
  await user.press('Undo');
  await user.sees('volume.depth', '0.6');
  await user.press('Redo');
  assert.equal(await user.seesWhatIsSaved(), dragged);
}

export async function theUserSettlesAConflictWithTheFile(user) {
  await user.go('#volume.depth=0.9&volume.smoothing=0.5&frame=0');
  user.saveServed('volume: {<b>: 1}\n');
  await user.sees('problems', /mine.yaml:1: unknown key 'volume.<b>'/, 'innerText');
  for (const [saved, answer, depth] of [['0.3', 'Keep mine', '0.9'], ['0.4', "Use the file's", '0.4']]) {
    user.saveServed(`volume: {depth: ${saved}}\n`);
    await user.sees('problems', new RegExp(`^The file has set volume.depth to ${saved}`), 'innerText');
    await user.press(answer);
    await user.sees('volume.depth', depth);
  }
  assert.match(await user.seesWhatIsSaved(), /smoothing: 0.5/);
}

export async function dropsGoWhereTheyBelong(user) {
  await user.go();
  const put = (name, contents) => writeFileSync(join(user.downloads, name), contents);
  put('sky.hdr', Buffer.from('#?RADIANCE\n\n-Y 1 +X 2\n\x80\x40\x20\x81\x80\x40\x20\x82', 'latin1'));
  user.run('bake', 'noise2d', '--size', '32x16', '-o', 'hills.png');
  await user.drop(['sky.hdr', 'hills.png'], '[data-key="maps.height"]');
  await user.sees('environment.map', './sky.hdr');
  await user.sees('maps.height', './hills.png');

  put('nosy.yaml', `extends: ${join(user.folder, 'mine.yaml')}`);
  await user.drop(['nosy.yaml']);
  await user.sees('problems', /^nosy.yaml:1: .*was not sent/, 'innerText');
  put('parent.yaml', 'seed: inherited');
  put('child.yaml', 'extends: ../parent.yaml');
  await user.drop(['parent.yaml', 'child.yaml']);
  await user.sees('seed', 'inherited');
  if (user.browserName !== 'chromium') return;
  await user.drop(['.']);
  await user.sees('problems', /is a folder/, 'innerText');
}
