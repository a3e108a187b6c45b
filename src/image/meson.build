sources += files(
  'bits.c',
  'blur.c',
  'canvas.c',
  'color_map.c',
  'data_file.c',
  'deflate.c',
  'exif.c',
  'formats.c',
  'hdr_reader.c',
  'image.c',
  'image_file.c',
  'map.c',
  'npy_reader.c',
  'png_chunk.c',
  'png_metadata.c',
  'png_reader.c',
  'png_strip.c',
  'png_writer.c',
  'profile.c',
  'resample.c',
  'voxels.c',
  'xmp.c',
)

kernel_sources += files(
  'convolve.kernel.c',
  'deflate.kernel.c',
)
