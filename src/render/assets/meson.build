sources += files(
  'cache.c',
  'flat_picture.c',
  'floor_picture.c',
  'loaded_scene.c',
  'maps.c',
  'model.c',
  'pictures.c',
  'plate.c',
)
