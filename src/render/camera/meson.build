sources += files(
  'disc.c',
  'lens.c',
  'marble_view.c',
  'view.c',
)

kernel_sources += files(
  'marble_view.kernel.c',
  'rays.kernel.c',
)
