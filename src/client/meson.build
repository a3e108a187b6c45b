client_sources = files(
  'escape.c',
  'renderers.c',
  'reports.c',
  'scene_spec.c',
  'scratch.c',
)
