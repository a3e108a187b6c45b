sources += files(
  'bvh.c',
  'quality.c',
)
