// Shows the marble with its scene's camera and background. ?seconds=1.5 holds it at that time.
import * as THREE from 'three';
import { EXRLoader } from 'three/addons/loaders/EXRLoader.js';
import { firstAxes, loadMarble, swingAt } from './marble.js';

const material = await loadMarble();
const { settings } = material;
const isData = settings.film.pass === 'volume';
const renderer = new THREE.WebGLRenderer({ antialias: !isData, alpha: true });
const camera = new THREE.PerspectiveCamera(settings.camera.fov);
const marble = new THREE.Mesh(isData ? new THREE.PlaneGeometry(2, 2) : new THREE.SphereGeometry(1, 128, 64), material);
marble.position.fromArray(settings.marble.position);
marble.scale.setScalar(settings.marble.radius);
const scene = new THREE.Scene().add(marble);

/** The volume pass holds each pixel's very centre. A GPU rounds a mesh's corners, but not the window's. */
function castRaysFromTheWindow() {
  marble.frustumCulled = false;
  material.vertexShader = `
    varying vec3 meshPoint, meshRay;
    void main() {
      mat4 toMesh = inverse(modelViewMatrix);
      gl_Position = vec4(position.xy, 0.0, 1.0);
      meshPoint = toMesh[3].xyz;
      meshRay = mat3(toMesh) * (inverse(projectionMatrix) * gl_Position).xyz;
    }`;
}

/** A bell that is level at the picture's centre and at its corners, so it draws no ring. */
function addGradient() {
  const uniforms = {
    centre: { value: settings.background.color },
    edge: { value: settings.background.edge_color },
    shift: { value: settings.camera.shift },
  };
  const vertexShader = `
    uniform vec2 shift;
    varying vec2 way;
    void main() {
      vec2 corner = vec2(projectionMatrix[1][1] / projectionMatrix[0][0], 1.0);
      way = (position.xy * corner - 2.0 * shift) / length(corner);
      gl_Position = vec4(position.xy, 1.0, 1.0);
    }`;
  const fragmentShader = `
    #include <common>
    #include <dithering_pars_fragment>
    uniform vec3 centre, edge;
    varying vec2 way;
    void main() {
      float away = min(dot(way, way), 1.0);
      gl_FragColor = vec4(pow2(mix(sqrt(edge), sqrt(centre), pow2(1.0 - away) / (1.0 + away))), 1.0);
      #include <colorspace_fragment>
      #include <dithering_fragment>
    }`;
  const dithering = settings.film.dither && settings.background.type === 'gradient';
  const sheet = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), new THREE.ShaderMaterial({ uniforms, vertexShader, fragmentShader, dithering }));
  sheet.frustumCulled = false;
  scene.add(sheet);
}

async function addScenery() {
  /** @type {Record<string, THREE.ToneMapping>} */
  const toneMaps = { aces: THREE.ACESFilmicToneMapping, none: THREE.LinearToneMapping, neutral: THREE.NeutralToneMapping, agx: THREE.AgXToneMapping };
  renderer.toneMapping = toneMaps[settings.film.tonemap];
  renderer.toneMappingExposure = settings.film.exposure;
  scene.background = await new EXRLoader().loadAsync(settings.background.image);
  scene.background.mapping = THREE.EquirectangularReflectionMapping;
  scene.backgroundIntensity = settings.environment.brightness;
  scene.backgroundRotation.y = THREE.MathUtils.degToRad(settings.environment.rotation);
}

async function addPlate() {
  const plate = new Image();
  plate.src = settings.background.image;
  await plate.decode();
  document.body.style.backgroundImage = `url(${JSON.stringify(plate.src)})`;
}

/** @param {number} seconds */
function placeCamera(seconds) {
  const { position, target, orbit, shift } = settings.camera;
  const { yaw, pitch } = swingAt(orbit, settings.animation.loop, seconds);
  camera.setRotationFromMatrix(new THREE.Matrix4().makeRotationY(yaw).multiply(firstAxes(settings)));
  camera.position.fromArray(target);
  camera.rotateX(-pitch).translateZ(camera.position.distanceTo(new THREE.Vector3(...position)));
  camera.far = 2 * camera.position.distanceTo(marble.position);
  camera.near = (camera.far / 2 - settings.marble.radius) / 100;
  camera.setViewOffset(innerWidth, innerHeight, -shift[0] * innerHeight, shift[1] * innerHeight, innerWidth, innerHeight);
}

/** @param {number} seconds */
function draw(seconds) {
  placeCamera(seconds);
  material.update(seconds);
  renderer.render(scene, camera);
}

const held = new URLSearchParams(location.search).get('seconds');
const isStill = held !== null || matchMedia('(prefers-reduced-motion: reduce)').matches;

function fitWindow() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  draw(Number(held) || 0);
}

/** @type {Record<string, () => unknown>} */
const BACKGROUNDS = { gradient: addGradient, color: addGradient, environment: addScenery, image: addPlate };
if (isData) castRaysFromTheWindow();
await BACKGROUNDS[settings.background.type]?.();
document.title = `Marble: ${settings.seed}`;
Object.assign(renderer.domElement, { role: 'img', ariaLabel: document.title });
document.getElementById('marble')?.replaceChildren(renderer.domElement);
fitWindow();
addEventListener('resize', fitWindow);
if (!isStill) renderer.setAnimationLoop((milliseconds) => draw(milliseconds / 1000));
