sources += files(
  'arrays.c',
  'built_in.c',
  'file_names.c',
  'input_files.c',
  'marble_list.c',
  'scene.c',
  'scene_copy.c',
  'timeline.c',
)
