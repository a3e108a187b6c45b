// A slider that a finger can scroll past.
import { make } from './dom.js';

/** A finger that has gone this far, in pixels, has shown which way it is going. */
const DECIDING_REACH = 8;

/** A browser moves a slider as soon as it is touched. Here that counts only once the finger has gone sideways or has
 * lifted, and is taken back if the finger scrolls.
 * @param {object} properties @param {(value: string) => void} onslide */
export function makeSlider(properties, onslide) {
  const slider = make('input', { type: 'range', ...properties });
  /** @type {{x: number, y: number, value: string, scrolls: boolean} | null} */
  let touch = null;
  const takeBack = () => {
    if (touch) slider.value = Object.assign(touch, { scrolls: true }).value;
  };
  const letThrough = () => {
    if (!touch || touch.scrolls) return;
    const { value } = touch;
    touch = null;
    if (slider.value !== value) onslide(slider.value);
  };
  slider.onpointerdown = ({ pointerType, clientX, clientY }) => {
    touch = pointerType === 'touch' ? { x: clientX, y: clientY, value: slider.value, scrolls: false } : null;
  };
  slider.onpointermove = ({ clientX, clientY }) => {
    if (!touch) return;
    const [across, down] = [Math.abs(clientX - touch.x), Math.abs(clientY - touch.y)];
    if (Math.max(across, down) >= DECIDING_REACH) (across > down ? letThrough : takeBack)();
  };
  slider.onpointerup = letThrough;
  slider.onpointercancel = takeBack;
  slider.onkeydown = () => { touch = null; };
  slider.oninput = () => {
    if (!touch) onslide(slider.value);
    else if (touch.scrolls) takeBack();
  };
  return slider;
}
