sources += files(
  'arrays.c',
  'built_in.c',
  'compact_marble.c',
  'file_names.c',
  'input_files.c',
  'light_list.c',
  'lights.c',
  'marble_list.c',
  'models.c',
  'offers.c',
  'portrait.c',
  'scene.c',
  'scene_copy.c',
  'sound_cache.c',
  'timeline.c',
)

native_sources += files(
  'protect.c',
)
