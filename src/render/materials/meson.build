sources += files(
  'floor.c',
  'surface.c',
)

kernel_sources += files(
  'bumps.kernel.c',
  'classic.kernel.c',
  'reflection.kernel.c',
)
