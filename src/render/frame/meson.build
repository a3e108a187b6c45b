sources += files(
  'adaptive.c',
  'batch.c',
  'bloom_pass.c',
  'bloom_scout.c',
  'coarse_look.c',
  'data_passes.c',
  'editor.c',
  'frame.c',
  'integrator.c',
  'lattice.c',
  'least_blur.c',
  'lens_grid.c',
  'lens_sampling.c',
  'outlines.c',
  'reflected_light.c',
  'render_pass.c',
  'renderer.c',
  'steady.c',
  'streaks.c',
  'view_accelerators.c',
  'views.c',
)

kernel_sources += files(
  'integrator.kernel.c',
  'lattice.kernel.c',
  'lens_grid.kernel.c',
)
