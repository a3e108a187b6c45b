base_sources = files(
  'checksum.c',
  'cpu_count.c',
  'error.c',
  'ffmpeg.c',
  'isa.c',
  'memory.c',
  'path.c',
  'tasks.c',
  'text.c',
  'unicode.c',
  'warnings.c',
  'whole_file.c',
)
