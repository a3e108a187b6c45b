sources += files(
  'loudness.c',
  'sound.c',
)
