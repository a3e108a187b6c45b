sources += files(
  'accelerator.c',
  'chords.c',
  'spokes/grid.c',
  'spokes/grid_choice.c',
  'spokes/plan.c',
  'spokes/polar_image.c',
  'spokes/probes.c',
)

kernel_sources += files(
  'chords.kernel.c',
  'spokes/polar_image.kernel.c',
  'spokes/probes.kernel.c',
  'spokes/tables.kernel.c',
)
