sources += files(
  'containers.c',
  'flac.c',
  'frames.c',
  'full_level.c',
  'gaps.c',
  'layout.c',
  'loudness.c',
  'scanner.c',
  'sound.c',
  'wav.c',
)
