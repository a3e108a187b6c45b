sources += files(
  'largest.c',
  'resolve.c',
  'scatter.c',
  'scene_warnings.c',
  'trial_read.c',
)
