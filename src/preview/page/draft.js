// All that the user has made. It is spelt as a query, for links and for undoing.
import { kindOf } from './kinds.js';

/** Whether a scene's text names a file, and not merely one whose name ends alike. @param {string} text @param {string} name */
export const names = (text, name) => new RegExp(`(^|[/\\\\"'\\s,[])${name.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')}($|["'\\n\\r,\\]}]| +(#|}|\\]|$))`, 'm').test(text);

export class Draft {
  /** A built-in scene's name, or empty for the served one. */
  base = '';
  /** A scene that was opened, which lies over that. */
  yaml = '';
  /** In the order of their making, since a later key may switch an earlier one off. @type {Map<string, string>} */
  changes = new Map();
  /** The checksum of the file of each name, under which the browser keeps it. @type {Map<string, string>} */
  files = new Map();
  /** The names of those files that came with a model, such as its textures. No key names them. @type {Set<string>} */
  parts = new Set();

  constructor(text = '') {
    for (const [key, value] of new URLSearchParams(text)) this.read(key, value);
  }

  /** Takes one pair of a query. @param {string} key @param {string} value */
  read(key, value) {
    const name = value.slice(value.indexOf(':') + 1);
    if (key === 'part') this.parts.add(name);
    if (key === 'scene') this.base = value;
    else if (key === 'yaml') this.yaml = value;
    else if (key === 'file' || key === 'part') this.files.set(name, value.split(':')[0]);
    else if (key !== 'frame') this.changes.set(key, value);
  }

  /** @param {string} key @param {string | null} value null takes the change back */
  set(key, value) {
    for (const other of this.changes.keys()) {
      if (other === key || (['marbles', 'lights'].includes(key) && other.startsWith(`${key}.`))) this.changes.delete(other);
    }
    if (value !== null) this.changes.set(key, value);
  }

  query() {
    return [...[['scene', this.base], ['yaml', this.yaml]].filter(([, value]) => value), ...this.changes];
  }

  usedFiles() {
    const text = [this.yaml, ...this.changes.values()].join('\n');
    const named = [...this.files.keys()].filter((name) => names(text, name));
    const hasModel = named.some((name) => kindOf(name) === 'model');
    return [...this.files].filter(([name]) => named.includes(name) || (hasModel && this.parts.has(name)));
  }

  copy() {
    return Object.assign(new Draft(), this, { changes: new Map(this.changes), files: new Map(this.files), parts: new Set(this.parts) });
  }

  toString() {
    const files = this.usedFiles().map(([name, key]) => [this.parts.has(name) ? 'part' : 'file', `${key}:${name}`]);
    return String(new URLSearchParams([...this.query(), ...files]));
  }
}
