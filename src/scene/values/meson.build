sources += files(
  'param.c',
  'value.c',
  'value_blend.c',
  'value_lists.c',
  'value_spelling.c',
)
