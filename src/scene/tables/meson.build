sources += files(
  'csv.c',
  'csv_header.c',
  'csv_motion.c',
  'csv_number.c',
  'csv_track.c',
  'table.c',
  'text_file.c',
  'time_column.c',
)
