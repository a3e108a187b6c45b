sources += files(
  'environment.c',
  'lighting.c',
)

kernel_sources += files(
  'environment.kernel.c',
)
