sources += files(
  'bake.c',
  'firs.c',
  'flower.c',
  'fractal.c',
  'image_levels.c',
  'noise.c',
  'noise_files.c',
  'scratches.c',
  'walls.c',
)

kernel_sources += files(
  'fractal.kernel.c',
  'noise.kernel.c',
  'surfaces.kernel.c',
)
