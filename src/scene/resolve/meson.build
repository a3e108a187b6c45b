sources += files(
  'palette.c',
  'resolve.c',
  'scatter.c',
  'scene_warnings.c',
  'toybox.c',
)
