sources += files(
  'environment.c',
)

kernel_sources += files(
  'environment.kernel.c',
)
