# A marble for any name: the seed chooses its colours as well as its cloud.
version: 1
seed: alice
camera: {position: [0, 0, 3], fov: 41, fov_fit: 1}
maps:
  height: {frequency: 2.3, octaves: 2, warp: 2, contrast: 3, bias: -0.13, width: 512}
  displacement: {frequency: 2, width: 256}
volume:
  palette: seed
  emission: 0.25
background: {type: transparent}
film: {size: [256, 256], samples: 4, tonemap: neutral}
