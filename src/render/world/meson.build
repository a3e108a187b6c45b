sources += files(
  'backdrop.c',
  'caps.c',
  'clashes.c',
  'following.c',
  'motion.c',
  'rolling.c',
  'world.c',
)

kernel_sources += files(
  'backdrop.kernel.c',
  'world.kernel.c',
)
