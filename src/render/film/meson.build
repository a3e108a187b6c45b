sources += files(
  'bloom.c',
  'film.c',
)

kernel_sources += files(
  'bloom.kernel.c',
  'film.kernel.c',
  'pixels.kernel.c',
)
