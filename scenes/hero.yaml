# A marble to one side, with room for a headline.
version: 1
seed: headline
camera:
  position: [0, 0.9, 5.4]
  fov: 32
  fov_fit: 1                # in a portrait frame, the angle spans the width
  orbit: 8
  shift: [0.42, 0.03]       # in shares of the picture's height; the marble stays round
  shift_fit: 1              # in a portrait frame, the headline goes above the marble
marble: {tilt: -32, spin: 10}
surface: {model: glass, roughness: 0, tint: "#e8f0ff"}
volume: {density: 0}
vanes: {count: 3, radius: 0.5, height: 0.9, twist: 0.9, colors: ["#ff3d7f", "#ffb020", "#19c8ff"]}
paint: {sheen: 0.08, translucency: 0.6}
bubbles: {count: 14, size: 0.011}
handmade: {wobble: 0.4, streaks: 0.4}
lights:
  - {from: [-1, 1.1, 1.2], size: 24, strength: 1.2}
  - {from: [1.2, 0.9, -1], size: 12, color: "#9cc4ff", strength: 1.5}
floor: {color: "#242a4c", radius: 9, reflection: 0.16}
background: {color: "#202650", edge_color: "#090a18"}
animation: {duration: 6, loop: true}
film: {tonemap: neutral, bloom: 0.1, bloom_threshold: 1.5}
