// Undoing, and the page's address. The tab remembers both across a reload.
import { byId, change } from './dom.js';
import { Draft } from './draft.js';

/** @typedef {import('./scene.js').Scene} Scene */

/** Changes to one key that are this close together are one step. */
const JOIN_MS = 700;

/** Browsers refuse an address that changes much more often. */
const ADDRESS_MS = 250;

/** Of the drafts that can be gone back to, in letters. A tab may store a few million. */
const MOST_REMEMBERED = 1e6;

export class History {
  #scene;
  /** `visited` has the last draft of each scene, and `address` is the fragment as it was last written.
   * @type {{past: string[], present: string, future: string[], visited: Record<string, string>, address: string | null}} */
  #memory = JSON.parse(sessionStorage.getItem('marbler') ?? 'null') ?? { past: [], present: '', future: [], visited: {}, address: null };
  #last = { kind: '', time: 0 };
  #addressTimer = 0;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    scene.addEventListener('edit', (event) => this.#record(/** @type {CustomEvent} */ (event).detail));
    scene.clock.addEventListener('seek', () => this.#publish());
    addEventListener('popstate', () => this.follow());
    byId('undo').onclick = () => this.#step('past', 'future');
    byId('redo').onclick = () => this.#step('future', 'past');
    addEventListener('keydown', (event) => {
      const isTyping = event.target instanceof HTMLElement && event.target.matches('.typing, [type="search"]');
      if (!(event.ctrlKey || event.metaKey) || isTyping || !/^[zy]$/i.test(event.key)) return;
      event.preventDefault();
      byId(event.shiftKey || event.key === 'y' ? 'redo' : 'undo').click();
    });
  }

  /** Takes the draft from the address, unless that only lags behind what the tab remembers. */
  async follow(isReload = false) {
    const address = location.hash.slice(1);
    const frame = new URLSearchParams(address).get('frame');
    const draft = new Draft(address === this.#memory.address || (isReload && this.#memory.address !== null) ? this.#memory.present : address);
    if (this.#memory.address === null) this.#memory.present = String(draft);
    this.#scene.draft = draft;
    if (frame && Number(frame) >= 0) this.#scene.clock.seek(Math.floor(Number(frame)));
    await this.#scene.adopt(draft);
  }

  /** The browser's Back returns from it. @param {Draft} draft */
  visit(draft) {
    this.#writeAddress();
    history.pushState(null, '', location.href);
    this.#scene.marble = -1;
    const adopted = this.#scene.adopt(draft);
    this.#writeAddress();
    return adopted;
  }

  /** @param {string} base */
  lastDraftOf(base) {
    return new Draft(this.#memory.visited[base] ?? (base && `scene=${base}`));
  }

  /** The page's address, without any token. */
  link() {
    return `${location.origin}${location.pathname}#${this.#fragment(true)}`;
  }

  /** @param {boolean} hasFrame */
  #fragment(hasFrame) {
    return [this.#memory.present, hasFrame && `frame=${this.#scene.clock.frame}`].filter(Boolean).join('&');
  }

  /** @param {string} kind */
  #record(kind) {
    const memory = this.#memory;
    const present = String(this.#scene.draft);
    if (present !== memory.present) {
      if (!kind || kind !== this.#last.kind || performance.now() > this.#last.time + JOIN_MS) memory.past.push(memory.present);
      while (memory.past.length > 1 && memory.past.join().length > MOST_REMEMBERED) memory.past.shift();
      this.#last = { kind, time: performance.now() };
      Object.assign(memory, { present, future: [] });
    }
    if (!this.#scene.draft.yaml) memory.visited[this.#scene.draft.base] = present;
    change(byId('undo'), { disabled: memory.past.length === 0 });
    change(byId('redo'), { disabled: memory.future.length === 0 });
    this.#publish();
  }

  /** @param {'past' | 'future'} from @param {'past' | 'future'} to */
  #step(from, to) {
    const memory = this.#memory;
    memory[to].push(memory.present);
    memory.present = memory[from].pop() ?? '';
    this.#last.kind = '';
    this.#scene.adopt(new Draft(memory.present));
  }

  #publish() {
    this.#addressTimer ||= setTimeout(() => this.#writeAddress(), ADDRESS_MS);
    this.#memory.address = location.hash.slice(1);
    sessionStorage.setItem('marbler', JSON.stringify(this.#memory));
  }

  #writeAddress() {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = 0;
    this.#memory.address = this.#fragment(!this.#scene.clock.isPlaying);
    history.replaceState(null, '', `#${this.#memory.address}`);
    sessionStorage.setItem('marbler', JSON.stringify(this.#memory));
  }
}
