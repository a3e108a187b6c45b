sources += files(
  'contacts.c',
  'impacts.c',
  'neighbours.c',
  'recording.c',
  'simulation.c',
)
