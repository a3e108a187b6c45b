// Finds keys by the words that people use for them.

/** Words that a key's name lacks, and the keys that they mean. @type {[string, RegExp][]} */
const TOPICS = [
  ['gradient ramp', /^(volume\.(stops|color_[ab])|background\.(type|color|edge_color))$/],
  ['clear transparent transparency opacity see-through glass', /^(surface\.(model|tint)|volume\.density|\w+\.opacity)$/],
  ['transparent transparency alpha cutout', /^(background\.type|floor\.catcher)$/],
  ['rotate rotation spin turn angle', /^(marble\.(turn|spin|tilt|rotation)|camera\.orbit|environment\.rotation)$/],
  ['glow emissive emission luminous', /^(volume\.emission|inner_light|film\.bloom)$/],
  ['caustic shadow', /^(floor|floor\.(caustic|shadow))$/],
  ['color', /^(surface\.tint|volume\.(stops|palette)|palette)$/],
  ['blur bokeh dof', /^(camera\.(aperture|focus)|animation\.shutter)$/],
  ['shiny gloss matte frosted', /^surface\.(roughness|metalness)$/],
  ['lamp sun lighting hdri', /^(lights.*|environment\..*)$/],
  ['sound music voice', /^animation\.audio$/],
  ['logo label sticker', /^(decal|inlay)\.(image|text)$/],
  ['zoom', /^camera\.(fov|position)$/],
  ['resolution', /^film\.size$/],
];

/** One spelling for both sides of the Atlantic. @param {string} text */
const plain = (text) => text.toLowerCase().replaceAll('colour', 'color').replaceAll('center', 'centre').replaceAll('grey', 'gray');

/** A plural finds what its singular does. @param {string} text */
export const wordsOf = (text) => plain(text).split(/\s+/).filter(Boolean).map((word) => word.replace(/(?<=\w\w[^s])s$/, ''));

/** It gives 2 for words that all name the key, 1 if some are only in its description, and otherwise 0.
 * @param {import('./scene.js').Param} param @returns {(words: string[]) => number} */
export function matcherFor({ key, meaning, choices }) {
  const names = [key, ...TOPICS.filter(([, keys]) => keys.test(key)).map(([words]) => words)].join(' ');
  const all = plain(`${names} ${meaning} ${choices.join(' ')}`);
  return (words) => [names, all].filter((text) => words.every((word) => text.includes(word))).length;
}
