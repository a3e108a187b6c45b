sources += files(
  'color_names.c',
  'color_spaces.c',
  'css_color.c',
)
