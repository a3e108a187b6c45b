sources += files(
  'cache.c',
  'floor_picture.c',
  'loaded_scene.c',
  'maps.c',
  'pictures.c',
  'plate.c',
)
