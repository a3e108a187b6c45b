// All that the user has made. It is spelt as a query, for links and for undoing.

export class Draft {
  /** A built-in scene's name, or empty for the served one. */
  base = '';
  /** A scene that was opened, which lies over that. */
  yaml = '';
  /** In the order of their making, since a later key may switch an earlier one off. @type {Map<string, string>} */
  changes = new Map();
  /** The key under which the browser keeps the file of each name. @type {Map<string, string>} */
  files = new Map();

  constructor(text = '') {
    for (const [key, value] of new URLSearchParams(text)) {
      if (key === 'scene') this.base = value;
      else if (key === 'yaml') this.yaml = value;
      else if (key === 'file') this.files.set(value.slice(value.indexOf(':') + 1), value.split(':')[0]);
      else if (key !== 'frame') this.changes.set(key, value);
    }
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
    const text = [this.yaml, ...this.changes.values()].join();
    return [...this.files].filter(([name]) => text.includes(name));
  }

  copy() {
    return Object.assign(new Draft(), this, { changes: new Map(this.changes), files: new Map(this.files) });
  }

  toString() {
    return String(new URLSearchParams([...this.query(), ...this.usedFiles().map(([name, key]) => ['file', `${key}:${name}`])]));
  }
}
