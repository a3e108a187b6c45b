// The frame on show. It sends "seek" when the user stops on one.

export class Clock extends EventTarget {
  fps = 30;
  count = 120;
  isPlaying = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  #seconds = 0;

  get seconds() {
    return this.#seconds;
  }

  get frame() {
    return Math.floor(this.#seconds * this.fps + 1e-6);
  }

  /** @param {Record<string, string>} values */
  fit(values) {
    const { frame } = this;
    this.fps = Number(values['animation.fps']);
    this.count = Math.max(1, Math.ceil(Number(values['animation.duration']) * this.fps - 1e-6));
    if (this.frame !== frame) this.#seconds = frame / this.fps;
  }

  /** @param {number} seconds */
  advance(seconds) {
    if (this.isPlaying) this.#seconds = (this.#seconds + seconds) % (this.count / this.fps);
  }

  /** For a frame that the user only passes through, so it sends nothing. @param {number} frame */
  goTo(frame) {
    this.#seconds = frame / this.fps;
  }

  /** @param {number} frame */
  seek(frame) {
    this.isPlaying = false;
    this.goTo(frame);
    this.dispatchEvent(new Event('seek'));
  }

  pause() {
    if (this.isPlaying) this.seek(this.frame);
  }

  toggle() {
    this.isPlaying = !this.isPlaying;
    this.dispatchEvent(new Event('seek'));
  }
}
