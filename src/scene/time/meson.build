sources += files(
  'motion_cache.c',
  'track.c',
  'trajectory.c',
)
