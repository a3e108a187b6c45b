client_sources = files(
  'child.c',
  'escape.c',
  'renderers.c',
  'reports.c',
  'scene_spec.c',
  'scratch.c',
)
