sources += files(
  'full_level.c',
  'loudness.c',
)

native_sources += files(
  'containers.c',
  'flac.c',
  'frames.c',
  'gaps.c',
  'layout.c',
  'scanner.c',
  'sound.c',
  'wav.c',
)
