sources += files(
  'ease_to.c',
  'migration.c',
  'scene_input.c',
  'scene_parents.c',
  'scene_writer.c',
  'scene_yaml.c',
  'yaml_document.c',
  'yaml_habits.c',
  'yaml_lights.c',
  'yaml_list.c',
  'yaml_reader.c',
  'yaml_track.c',
)
