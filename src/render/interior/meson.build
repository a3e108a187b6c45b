sources += files(
  'cloud/cloud.c',
  'cloud/inner_light.c',
  'cloud/volume.c',
  'interior.c',
  'media/clearance.c',
  'media/smoke_grid.c',
  'media/smoke_shapes.c',
  'shapes/flakes.c',
  'shapes/gaps.c',
  'shapes/spindle.c',
)

kernel_sources += files(
  'cloud/inner_light.kernel.c',
  'cloud/march.kernel.c',
  'media/cloud.kernel.c',
  'media/smoke.kernel.c',
  'media/smoke_shapes.kernel.c',
  'shapes/bubbles.kernel.c',
  'shapes/figure.kernel.c',
  'shapes/flakes.kernel.c',
  'shapes/inlay.kernel.c',
  'shapes/liquid.kernel.c',
  'shapes/marks.kernel.c',
  'shapes/shell.kernel.c',
  'shapes/vanes.kernel.c',
)
