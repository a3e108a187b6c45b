sources += files(
  'bake.c',
  'firs.c',
  'flower.c',
  'fractal.c',
  'image_levels.c',
  'noise.c',
  'scratches.c',
  'walls.c',
)

native_sources += files(
  'noise_files.c',
)

kernel_sources += files(
  'fractal.kernel.c',
  'noise.kernel.c',
  'surfaces.kernel.c',
)
