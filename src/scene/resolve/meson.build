sources += files(
  'largest.c',
  'resolve.c',
  'scatter.c',
  'scene_warnings.c',
  'simulated.c',
  'tracked.c',
  'trial_read.c',
)
