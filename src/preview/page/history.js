// Undoing, and the page's address. The tab remembers both across a reload.
import { byId, change } from './dom.js';
import { Draft } from './draft.js';
import { salvage } from './links.js';
import { report } from './messages.js';

/** @typedef {import('./scene.js').Scene} Scene */

/** Browsers refuse an address that changes much more often. */
const ADDRESS_MS = 250;

/** Of the drafts that can be gone back to, in letters. A tab may store a few million. */
const MOST_REMEMBERED = 1e6;

/** Of scenes that were opened from files, so many keep their edits. */
const MOST_OPENED = 8;

/** Marks an entry of the browser's history that the page wrote, unlike an address that was typed. */
const OWN_ENTRY = 'marbler';

/** What tells a draft's scene from others, whatever its changes. @param {Draft} draft */
const sceneOf = ({ base, yaml }) => (yaml ? ` ${[...yaml].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0, 0)}` : base);

export class History {
  #scene;
  #twin;
  /** `visited` has the last draft of each scene.
   * @type {{past: string[], present: string | null, future: string[], visited: Record<string, string>}} */
  #memory = JSON.parse(sessionStorage.getItem('marbler') ?? 'null') ?? { past: [], present: null, future: [], visited: {} };
  #lastStroke = NaN;
  #addressTimer = 0;

  /** @param {Scene} scene @param {string} [twin] the built-in scene that is served as it is, if one is */
  constructor(scene, twin) {
    this.#scene = scene;
    this.#twin = twin;
    scene.addEventListener('edit', (event) => this.#record(/** @type {CustomEvent} */ (event).detail));
    scene.clock.addEventListener('seek', () => this.#publish());
    addEventListener('popstate', () => this.follow());
    addEventListener('pointerdown', () => { scene.heldSince = performance.now(); }, { capture: true });
    for (const type of ['pointerup', 'pointercancel']) addEventListener(type, () => { scene.heldSince = Infinity; });
    byId('undo').onclick = () => this.#step('past', 'future');
    byId('redo').onclick = () => this.#step('future', 'past');
    addEventListener('keydown', (event) => {
      const isTyping = event.target instanceof HTMLElement && event.target.matches('.typing, [type="search"]');
      if (!(event.ctrlKey || event.metaKey) || isTyping || !/^[zy]$/i.test(event.key)) return;
      event.preventDefault();
      byId(event.shiftKey || event.key === 'y' ? 'redo' : 'undo').click();
    });
  }

  /** Takes the draft from the address. An entry of the page's own may be older than its scene's last edits, and so
   * says only which scene to show. */
  follow(isReload = false) {
    const address = location.hash.slice(1);
    const isOwn = history.state === OWN_ENTRY;
    return this.#scene.inTurn(async () => {
      const frame = new URLSearchParams(address).get('frame');
      if (frame && Number(frame) >= 0) this.#scene.clock.seek(Math.floor(Number(frame)));
      const named = new Draft(address);
      if (named.base === this.#twin && !named.yaml) named.base = '';
      const kept = isReload ? this.#memory.present : isOwn ? this.#memory.visited[sceneOf(named)] : null;
      const draft = typeof kept === 'string' ? new Draft(kept) : await salvage(this.#scene, named);
      await this.#scene.restore(draft, -1);
    });
  }

  /** For a task whose turn it is. The browser's Back returns from the draft. @param {Draft} draft */
  async visit(draft) {
    this.#writeAddress();
    history.pushState(OWN_ENTRY, '', location.href);
    const restored = this.#scene.restore(draft, -1);
    this.#writeAddress();
    await restored;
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

  /** The edits of one stroke, such as a drag, are one step. @param {number} stroke */
  #record(stroke) {
    const memory = this.#memory;
    const present = String(this.#scene.draft);
    memory.present ??= present;
    if (present !== memory.present) {
      if (stroke !== this.#lastStroke) memory.past.push(memory.present);
      while (memory.past.length > 1 && memory.past.join().length > MOST_REMEMBERED) memory.past.shift();
      this.#lastStroke = stroke;
      Object.assign(memory, { present, future: [] });
    }
    memory.visited[sceneOf(this.#scene.draft)] = present;
    for (const old of Object.keys(memory.visited).filter((name) => name.startsWith(' ')).slice(0, -MOST_OPENED)) delete memory.visited[old];
    // The buttons always take a press, since an edit may be on its way.
    change(byId('undo'), { ariaDisabled: String(memory.past.length === 0) });
    change(byId('redo'), { ariaDisabled: String(memory.future.length === 0) });
    this.#publish();
  }

  /** @param {'past' | 'future'} from @param {'past' | 'future'} to */
  #step(from, to) {
    return this.#scene.inTurn(() => {
      const memory = this.#memory;
      const other = memory[from].pop();
      if (other !== undefined) {
        memory[to].push(memory.present ?? '');
        memory.present = other;
      }
      this.#lastStroke = NaN;
      report('action', '');
      return this.#scene.restore(new Draft(memory.present ?? ''));
    });
  }

  #publish() {
    this.#addressTimer ||= setTimeout(() => this.#scene.whenFree(() => this.#writeAddress()), ADDRESS_MS);
    sessionStorage.setItem('marbler', JSON.stringify(this.#memory));
  }

  #writeAddress() {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = 0;
    history.replaceState(OWN_ENTRY, '', `#${this.#fragment(!this.#scene.clock.isPlaying)}`);
  }
}
