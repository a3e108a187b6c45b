// A marble from Marbler, as a three.js material for a sphere of radius 1. It brings its own light.
//
//   const material = await loadMarble();
//   scene.add(new THREE.Mesh(new THREE.SphereGeometry(1, 128, 64), material));
//   material.update(seconds); // before each frame
import { Euler, LinearMipmapLinearFilter, MathUtils, Matrix3, Matrix4, RepeatWrapping, ShaderMaterial, Vector3 } from 'three';
import { EXRLoader } from 'three/addons/loaders/EXRLoader.js';

/** @typedef {Record<string, any>} Settings What marble.json holds */

const { degToRad } = MathUtils;
const TURN = 2 * Math.PI;
const MODES = ['mist', 'layers', 'solid'];
const MOST_STOPS = 16;
const FILTERED_MAPS = ['reflection', 'scratches'];

/** @type {Record<string, string>} */
const TONE_MAPS = { aces: 'ACESFilmicToneMapping', none: 'LinearToneMapping', neutral: 'NeutralToneMapping', agx: 'AgXToneMapping' };

const VERTEX_SHADER = `
varying vec3 meshPoint, meshRay;
void main() {
    vec4 seen = modelViewMatrix * vec4(position, 1.0);
    meshPoint = position;
    meshRay = inverse(mat3(modelViewMatrix)) * (isOrthographic ? vec3(0.0, 0.0, -1.0) : seen.xyz);
    gl_Position = projectionMatrix * seen;
}`;

/** Then a loop makes whole turns, at a slightly different speed. @param {number} turns */
const isNearlyWhole = (turns) => Math.abs(turns - Math.round(turns)) <= 0.1 * Math.abs(turns);

/**
 * How far a spin or an orbit has gone, in radians. One that would not close in the loop goes round
 * an ellipse of the same length, which is about 4 (a^p + b^p)^(1/p) by Roger Maertens's formula.
 * @param {number} degreesASecond @param {number} loop Its seconds, or 0 @param {number} seconds
 */
export function swingAt(degreesASecond, loop, seconds) {
  const turns = (degreesASecond * loop) / 360, phase = (TURN * seconds) / loop;
  if (turns === 0) return { yaw: degToRad(degreesASecond * seconds), pitch: 0 };
  if (isNearlyWhole(turns)) return { yaw: Math.round(turns) * phase, pitch: 0 };
  const p = Math.log(2) / Math.log(Math.PI / 2), b = Math.min(0.6 * Math.abs(turns), degToRad(8));
  const a = (((TURN * Math.abs(turns)) / 4) ** p - b ** p) ** (1 / p);
  return { yaw: Math.sign(turns) * a * (1 - Math.cos(phase)), pitch: b * Math.sin(phase) };
}

/** The camera's axes before it orbits. @param {Settings} settings */
export const firstAxes = ({ camera }) => new Matrix4().lookAt(new Vector3(...camera.position), new Vector3(...camera.target), new Vector3(0, 1, 0));

/** From the mesh's axes to the marble's. @param {Settings} settings @param {number} seconds */
function toMarbleAt({ marble, animation }, seconds) {
  const { yaw, pitch } = swingAt(marble.spin, animation.loop, seconds);
  const turned = new Matrix4().makeRotationFromEuler(new Euler(pitch, degToRad(marble.turn) + yaw, -degToRad(marble.tilt), 'ZXY'));
  return turned.scale(new Vector3(1, 1, marble.mirror ? -1 : 1)).transpose();
}

/**
 * A scroll that would not close in the loop wobbles instead: the map leans towards a side that goes
 * round, like a coin that settles. @param {Settings} settings @param {number} seconds
 */
function scrollAt(settings, seconds) {
  const { volume: { phase, speed }, animation: { loop } } = settings;
  const turns = speed * loop, still = new Matrix4();
  if (isNearlyWhole(turns)) return { scroll: phase + seconds * (loop ? Math.round(turns) / loop : speed), ahead: still, behind: still };

  const laps = Math.ceil(Math.abs(turns) / 1.5), lean = 2 * Math.asin(turns / laps / 2), progress = (TURN * seconds) / loop;
  const gone = laps * (progress - 0.12 * Math.sin(progress));
  const view = toMarbleAt(settings, 0).multiply(firstAxes(settings));
  const leaning = (/** @type {number} */ side) => new Matrix4().makeRotationAxis(new Vector3(Math.cos(side), Math.sin(side), 0), lean);
  const wobble = (/** @type {number} */ start) => view.clone().multiply(leaning(start).transpose()).multiply(leaning(start + gone)).multiply(view.clone().transpose());
  return { scroll: phase, ahead: wobble(0), behind: wobble(TURN / 4) };
}

/** @param {Settings} settings */
function uniformsOf({ volume, surface, environment, film, maps }) {
  const { iterations, depth, smoothing, displacement, solidity, emission, ramp } = volume;
  const stops = new Float32Array(4 * MOST_STOPS);
  stops.set(ramp.flat());
  return {
    iterations, depth, smoothing, displacement, solidity, emission, stops,
    stopCount: ramp.length,
    mode: MODES.indexOf(volume.mode),
    blendSlices: volume.blend_slices,
    hasPicture: 'picture' in maps,
    metalness: surface.metalness,
    ior: surface.ior,
    scratchDepth: surface.scratch_depth,
    brightness: environment.brightness,
    exposure: film.exposure,
    toEnvironment: new Matrix3().setFromMatrix4(new Matrix4().makeRotationY(-degToRad(environment.rotation))),
    toMarble: new Matrix3(),
    ahead: new Matrix3(),
    behind: new Matrix3(),
    scroll: 0,
  };
}

class MarbleMaterial extends ShaderMaterial {
  /** @type {Settings} */
  settings = {};

  /** Turns the marble and swirls its cloud, to where they are at a time. @param {number} seconds */
  update(seconds) {
    const { scroll, ahead, behind } = scrollAt(this.settings, seconds);
    this.uniforms.scroll.value = scroll % 1;
    this.uniforms.ahead.value.setFromMatrix4(ahead);
    this.uniforms.behind.value.setFromMatrix4(behind);
    this.uniforms.toMarble.value.setFromMatrix4(toMarbleAt(this.settings, seconds));
  }

  dispose() {
    for (const { value } of Object.values(this.uniforms)) value.dispose?.();
    super.dispose();
  }
}

/** @param {URL} address */
async function fetchText(address) {
  const reply = await fetch(address);
  if (!reply.ok) throw new Error(`Cannot load ${address}: ${reply.status}`);
  return reply.text();
}

/** @param {string} name @param {URL} address */
async function loadMap(name, address) {
  const map = await new EXRLoader().loadAsync(address.href);
  if (name !== 'reflectance') map.wrapS = RepeatWrapping;
  if (FILTERED_MAPS.includes(name)) Object.assign(map, { generateMipmaps: true, minFilter: LinearMipmapLinearFilter });
  return [`${name}Map`, map];
}

/**
 * @param {object} [options]
 * @param {string} [options.folder] Where the other files are served, if not beside this one
 * @param {boolean} [options.ownToneMap] False leaves the tone map and the exposure to the renderer
 */
export async function loadMarble({ folder, ownToneMap = true } = {}) {
  const base = folder === undefined ? import.meta.url : new URL(folder.replace(/([^/])$/, '$1/'), document.baseURI);
  const [json, ...shaders] = await Promise.all(['marble.json', 'march.glsl', 'surface.glsl'].map((name) => fetchText(new URL(name, base))));
  const settings = JSON.parse(json);
  const maps = await Promise.all(Object.entries(settings.maps).map(([name, file]) => loadMap(name, new URL(file, base))));
  const material = new MarbleMaterial({
    vertexShader: VERTEX_SHADER,
    fragmentShader: shaders.join('\n'),
    uniforms: Object.fromEntries([...Object.entries(uniformsOf(settings)), ...maps].map(([name, value]) => [name, { value }])),
    // three.js leaves out those that are false.
    defines: {
      OWN_TONE_MAP: ownToneMap && TONE_MAPS[settings.film.tonemap],
      HAS_SCRATCHES: 'scratches' in settings.maps,
      VOLUME_PASS: settings.film.pass === 'volume',
    },
    toneMapped: !ownToneMap,
    dithering: settings.film.dither,
  });
  material.settings = settings;
  material.update(0);
  return material;
}
