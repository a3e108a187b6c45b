sources += files(
  'adaptive.c',
  'batch.c',
  'data_passes.c',
  'editor.c',
  'frame.c',
  'integrator.c',
  'outlines.c',
  'prepasses.c',
  'render_pass.c',
  'renderer.c',
  'views.c',
)

kernel_sources += files(
  'adaptive.kernel.c',
  'integrator.kernel.c',
)
