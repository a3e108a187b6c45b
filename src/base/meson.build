base_sources = files(
  'checksum.c',
  'error.c',
  'file_bytes.c',
  'isa.c',
  'memory.c',
  'path.c',
  'text.c',
  'unicode.c',
  'warnings.c',
)

native_base_sources = files(
  'cpu_count.c',
  'ffmpeg.c',
  'folders.c',
  'guard.c',
  'host_linux.c',
  'output_folder.c',
  'tasks.c',
  'whole_file.c',
)
