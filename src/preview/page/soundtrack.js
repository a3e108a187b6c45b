// Plays animation.audio in step with the clock.
import { byId, change } from './dom.js';
import { attempt } from './messages.js';

/** @typedef {import('./scene.js').Scene} Scene */

/** The sound is put right once it is this many seconds from the clock. */
const MOST_DRIFT = 0.2;

const CHECK_MS = 100;

/** @param {Scene} scene */
export function playSoundtrack(scene) {
  /** @type {HTMLAudioElement} */
  const audio = byId('soundtrack');
  let loaded = '';
  scene.addEventListener('values', () => {
    const name = scene.get('animation.audio');
    const wanted = name === 'none' ? '' : `${name} ${scene.draft.files.get(name.slice('./'.length)) ?? scene.revision}`;
    change(byId('mute'), { hidden: !wanted });
    if (wanted === loaded) return;
    loaded = wanted;
    URL.revokeObjectURL(audio.src);
    audio.removeAttribute('src');
    audio.load();
    attempt('sound', async () => {
      const file = wanted && await (await scene.ask('soundtrack.bin')).blob();
      if (file && wanted === loaded) audio.src = URL.createObjectURL(file);
    });
  });
  byId('mute').onclick = () => change(byId('mute'), { ariaPressed: String(audio.muted = !audio.muted) });
  audio.onerror = () => attempt('sound', async () => { throw new Error('This browser cannot play the sound. Exports still have it.'); });
  setInterval(() => {
    const { seconds, isPlaying } = scene.clock;
    if (!isPlaying || document.hidden || !(seconds < audio.duration)) return audio.pause();
    if (!audio.seeking && Math.abs(audio.currentTime - seconds) > MOST_DRIFT) audio.currentTime = seconds;
    // A browser refuses to play until the user has touched the page.
    return audio.paused && audio.play().catch(() => {});
  }, CHECK_MS);
}
