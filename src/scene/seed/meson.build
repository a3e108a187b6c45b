sources += files(
  'hidden_seed.c',
  'palette.c',
  'toybox.c',
)
