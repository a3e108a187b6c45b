// What a file is, by its name.

/** A video counts as its sound. A `part` is of use only to a model. */
const KINDS = {
  scene: /\.(ya?ml|json)$/i,
  archive: /\.zip$/i,
  table: /\.(csv|tsv|txt)$/i,
  sound: /\.(wav|aiff?|au|caf|flac|mp3|ogg|oga|opus|m4a|aac|wma|mp4|m4v|mov|webm|mkv|avi|ogv)$/i,
  font: /\.(ttf|otf|ttc|otc)$/i,
  model: /\.(gltf|glb|obj|stl|ply)$/i,
  part: /\.(mtl|bin)$/i,
  grid: /\.npy$/i,
};

/** Any other file is taken for an image. @param {string} name */
export const kindOf = (name) => Object.entries(KINDS).find(([, ending]) => ending.test(name))?.[0] ?? 'image';

/** Quotes and backslashes would be escaped in a scene's text. @param {File} file */
export const nameOf = (file) => file.name.replace(/["\\\p{Cc}]/gu, '_');
