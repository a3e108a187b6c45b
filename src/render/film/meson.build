sources += files(
  'bloom.c',
  'defocus.c',
  'film.c',
)

kernel_sources += files(
  'bloom.kernel.c',
  'defocus.kernel.c',
  'film.kernel.c',
  'pixels.kernel.c',
)
