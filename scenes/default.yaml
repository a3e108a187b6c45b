# The default marble, with its main keys written out.
# Any key may be left out. `marbler params` lists them all.
version: 1
seed: 0                     # a number or any text: each gives another cloud

camera:
  position: [0, 0, 2]       # the marble is a sphere of radius 1 at the origin
  fov: 75
  fov_fit: 1                # in a portrait frame, the angle spans the width
  orbit: 12                 # degrees a second

maps:                       # each is a generator, or the path of a latitude-longitude image
  height: {frequency: 3, octaves: 2, warp: 2, contrast: 3.2, bias: -0.12}
  displacement: {frequency: 2.5, octaves: 2, contrast: 3}

volume:
  iterations: 48
  depth: 0.6
  smoothing: 0.2
  displacement: 0.1
  speed: 0.05               # turns a second
  color_a: [0, 0, 0]        # linear light, which may pass 1
  color_b: "#ff0000"        # or sRGB; the quotes are needed

surface:
  roughness: 0.1

environment:
  map: studio               # or the path of a Radiance .hdr file

background:
  type: gradient            # or color, environment, transparent

animation:
  fps: 30
  duration: 4

film:
  size: [1920, 1080]
