// What is saved is what was shown.
import assert from 'node:assert/strict';
import { execFileSync, execSync } from 'node:child_process';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from './user.js';

async function commandGives(user, picture) {
  execSync(await user.copied('Copy command'), { cwd: user.downloads, env: { PATH: '/nowhere' } });
  user.run('diff', 'marble.png', picture, '--max-error', '0');
  execSync('rm marble.png', { cwd: user.downloads });
}

async function exported(user, ending) {
  await user.press('Export…');
  await user.page.select('#export-kind', ending);
  return user.download('Export', ending);
}

export async function everyWayOutGivesThePausedFrame(user) {
  await user.go('');
  await user.page.mouse.click(...await user.pointIn('#time', 0.4, 0.5));
  await user.type('seed', '<img src=x> \'$(touch x)"');
  await user.page.focus('[id="volume.iterations"]');
  await user.page.keyboard.press('ArrowLeft');
  await user.drag(await user.pointIn('canvas', 0.5, 0.5), 40, 20);
  const text = await user.seesWhatIsSaved();
  assert.match(text, /iterations: 47[^]*position: \[-0[^]*still: 4\d/);
  assert.ok(Math.abs(await user.page.$eval('canvas', ({ width, height }) => width / height) - 1.5) < 0.01);

  user.run('render', 'saved.yaml', '-o', 'whole.png');
  await commandGives(user, 'whole.png');
  user.run('diff', await exported(user, 'png'), 'whole.png', '--max-error', '0');
  await user.go(new URL(await user.copied('Copy link')).hash);
  await user.seesScene('saved.yaml');

  await user.go();
  await user.drop(['saved.png']);
  await user.sees('scene-name', 'opened scene', 'textContent');
  await user.seesScene('saved.yaml');
  await commandGives(user, 'whole.png');
}

export async function whatWasJustTypedGoesAlong(user) {
  await user.go();
  const typeWithSlowAnswer = async (seed) => {
    await user.page.evaluate((wanted) => {
      const usual = window.fetch;
      window.fetch = async (...args) => {
        if (!String(args[0]).includes(wanted)) return usual(...args);
        window.fetch = usual;
        await new Promise((resolve) => { setTimeout(resolve, 700); });
        return usual(...args);
      };
    }, seed);
    await user.type('seed', seed);
  };
  await typeWithSlowAnswer('first');
  assert.match(await user.savedScene(), /first/);
  await typeWithSlowAnswer('second');
  assert.match(await user.copied('Copy link'), /second/);
  await typeWithSlowAnswer('third');
  assert.match(await user.copied('Copy command'), /third/);
}

export async function aSceneTakesItsFilesAlong(user) {
  writeFileSync(join(user.folder, 'level.csv'), 'time,level\n0,0.2\n1,0.9\n');
  user.saveServed('film: {size: [90, 60]}\nvolume: {depth: {csv: level.csv}}\n');
  await user.go('#frame=15');
  await user.sees('volume.depth', '0.55');
  for (const [folder, zone] of [['a', 'maps.height'], ['b', 'environment.map']]) {
    user.run('bake', 'noise2d', '--seed', folder, '--size', '32x16', '-o', `${folder}/earth.png`);
    execSync('mv earth.png earth', { cwd: join(user.downloads, folder) });
    await user.drop([`${folder}/earth`], `[data-key="${zone}"]`);
    await user.sees(zone, /\/(2-)?earth/);
  }
  user.unzip(await user.download('Save scene', 'zip'), 'unpacked');
  const names = readdirSync(join(user.downloads, 'unpacked')).sort();
  assert.deepEqual(names, ['2-earth', 'earth', 'level.csv', 'marble.yaml']);
  await user.seesScene('unpacked/marble.yaml');
  assert.match(user.run('info', await exported(user, 'png')), /2-earth/);

  await user.go('#scene=jade');
  await user.drop(names.map((name) => `unpacked/${name}`));
  await user.seesScene('unpacked/marble.yaml');
}

export async function loopsAreExportedAndCancelled(user) {
  await user.go('#animation.duration=0.2&frame=0');
  for (const ending of ['mp4', 'webm', 'gif']) {
    const probe = ['-v', 'error', '-count_frames', '-show_entries', 'stream=nb_read_frames', '-of', 'csv=p=0', await exported(user, ending)];
    assert.equal(Number(execFileSync('ffprobe', probe, { cwd: user.downloads })), 6);
  }
  user.unzip(await exported(user, 'zip'), 'sheet');
  assert.equal(JSON.parse(readFileSync(join(user.downloads, 'sheet/marble.json'))).animations.marble.length, 6);

  await user.go('#animation.duration=60&film.size=2000x2000&frame=0');
  await user.press('Export…');
  await user.page.select('#export-kind', 'mp4');
  await user.press('Export');
  await user.sees('export-progress', 1800, 'max');
  await user.press('Cancel');
  const progress = async () => (await fetch(`${user.server.address}progress.json`)).json();
  await eventually(async () => assert.equal((await progress()).total, 0));
  assert.ok(!readdirSync(user.downloads).includes('marble.mp4'));
}
