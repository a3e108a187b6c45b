sources += files(
  'cache.c',
  'loaded_scene.c',
  'maps.c',
  'pictures.c',
  'plate.c',
)
