sources += files(
  'decals.c',
  'floor.c',
  'surface.c',
  'thin_film.c',
  'wear.c',
)

kernel_sources += files(
  'bumps.kernel.c',
  'classic.kernel.c',
  'marks.kernel.c',
  'reflection.kernel.c',
)
