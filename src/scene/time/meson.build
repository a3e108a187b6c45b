sources += files(
  'track.c',
)
