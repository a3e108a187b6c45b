sources += files(
  'box_tree.c',
  'bvh.c',
  'quality.c',
)
