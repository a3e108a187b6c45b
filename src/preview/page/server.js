// Requests, and the files that they may name. Those are kept in the browser, since a server forgets.
// A file is known by the checksum of its contents.
import { kindOf } from './kinds.js';

/** The server's own limit. Past it, it hangs up before a browser reads why. */
const MAX_UPLOAD_BYTES = 64 * 2 ** 20;

/** The files that were added longest ago make room. */
const MOST_KEPT = 64;

/** The server has read a request, and finds fault with it. */
export class Refusal extends Error {}

/** @param {string} url @param {RequestInit} options */
export async function request(url, options = {}) {
  const response = await fetch(url, { cache: 'no-store', ...options }).catch((error) => {
    throw error.name === 'AbortError' ? error : new Error('The server does not answer.');
  });
  if (!response.ok) throw new (response.status === 400 ? Refusal : Error)((await response.text()).replace(/'?\/proc\/\d+\/fd\/\d+'?/g, 'the dropped file'));
  return response;
}

/** @template T @param {IDBRequest<T>} asked @returns {Promise<T>} */
const outcomeOf = (asked) => new Promise((resolve, reject) => {
  asked.onsuccess = () => resolve(asked.result);
  asked.onerror = () => reject(asked.error);
});

const opening = indexedDB.open('marbler');
opening.onupgradeneeded = () => opening.result.createObjectStore('files');
const database = outcomeOf(opening);
const shelf = async () => (await database).transaction('files', 'readwrite').objectStore('files');

/** The server's id for each key of the shelf. @type {Map<string, Promise<string>>} */
const ids = new Map();

/** The server checks an image or a grid at once, and any other file when it is used.
 * @param {File} file @param {string} kind @returns {Promise<{id: string, checksum: string}>} */
async function upload(file, kind) {
  if (file.size === 0) throw new Error(`${file.name} is empty.`);
  if (file.size > MAX_UPLOAD_BYTES) throw new Error(`${file.name}: an upload is at most 64 MiB.`);
  const response = await request(`upload.json${['image', 'grid'].includes(kind) ? '' : '?data'}`, { method: 'POST', body: file }).catch((error) => {
    throw new Error(error.message.replace('the upload', () => file.name));
  });
  return response.json();
}

/** Sends a file and keeps a copy, which later changes on the disk leave alone. It gives the key.
 * @param {File} file */
export async function keep(file, kind = kindOf(file.name)) {
  const copy = new File([await file.arrayBuffer()], file.name);
  const { id, checksum } = await upload(copy, kind);
  await outcomeOf((await shelf()).put(copy, checksum));
  ids.set(checksum, Promise.resolve(id));
  const store = await shelf();
  const [keys, files] = await Promise.all([outcomeOf(store.getAllKeys()), outcomeOf(store.getAll())]);
  const byAge = keys.map((key, i) => ({ key, time: files[i].lastModified })).sort((a, b) => a.time - b.time);
  for (const { key } of byAge.slice(0, -MOST_KEPT)) store.delete(key);
  return checksum;
}

/** @param {string} key */
export const isKept = async (key) => await outcomeOf((await shelf()).count(key)) > 0;

/** @param {string} name @param {string} key */
async function uploadAgain(name, key) {
  const file = await outcomeOf((await shelf()).get(key));
  if (!file) throw new Error(`This browser does not have ${name}. Drop it on the page.`);
  return (await upload(file, 'data')).id;
}

/** A request that names files, each by a name and a key. Any that the server lacks are sent first.
 * @param {string} route @param {string[][]} query @param {string[][]} files @param {RequestInit} options
 * @returns {Promise<Response>} */
export async function ask(route, query, files, options = {}, mayRetry = true) {
  let isSending = true;
  try {
    const named = [];
    for (const [name, key] of files) {
      if (!ids.has(key)) ids.set(key, uploadAgain(name, key));
      named.push(['file', `upload:${await ids.get(key)}:${name}`]);
    }
    isSending = false;
    const text = String(new URLSearchParams([...named, ...query]));
    if (text.length > 200e3) throw new Error('The scene is past the 200 KB that the page can send. Serve its file instead.');
    return await request(`${route}?${text}`, options);
  } catch (error) {
    const isForgotten = String(error).includes('no longer has');
    if (isForgotten || isSending) ids.clear();
    if (!mayRetry || !isForgotten) throw error;
    return ask(route, query, files, options, false);
  }
}
