sources += files(
  'backdrop.c',
  'clashes.c',
  'motion.c',
  'rolling.c',
  'world.c',
)

kernel_sources += files(
  'backdrop.kernel.c',
  'world.kernel.c',
)
