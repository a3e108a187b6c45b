sources += files(
  'adaptive.c',
  'batch.c',
  'bloom_pass.c',
  'data_passes.c',
  'editor.c',
  'frame.c',
  'integrator.c',
  'least_blur.c',
  'lens_grid.c',
  'lens_sampling.c',
  'outlines.c',
  'render_pass.c',
  'renderer.c',
  'views.c',
)

kernel_sources += files(
  'adaptive.kernel.c',
  'integrator.kernel.c',
  'lens_grid.kernel.c',
)
