# A game's health orb. Set liquid.level from 0 to 1.
version: 1
seed: health
camera: {position: [0, 0.9, 3.9], fov: 30, fov_fit: 1, orbit: 0}
surface: {model: glass, roughness: 0, ior: 1.2}
volume: {density: 0, speed: 0.12}
liquid: {level: 0.58, color: "#b00a08", waves: 0.3, gloss: 0.7, glow: 0.25}
smoke: {shape: ink, density: 14, color: "#ff2008", dense_color: "#ff9030", glow: 0.9, bounce: 0}
handmade: true
background: {type: transparent}
animation: {loop: true}
film: {size: [512, 512], tonemap: neutral}
