sources += files(
  'bits.c',
  'blur.c',
  'canvas.c',
  'color_map.c',
  'color_space.c',
  'color_transform.c',
  'deflate.c',
  'exif.c',
  'file_kinds.c',
  'hdr_reader.c',
  'image.c',
  'image_file.c',
  'map.c',
  'npy_reader.c',
  'png_chunk.c',
  'png_metadata.c',
  'png_reader.c',
  'png_strip.c',
  'png_text.c',
  'png_writer.c',
  'profile.c',
  'raster.c',
  'raster_to_image.c',
  'resample.c',
  'tiling.c',
  'voxels.c',
  'xmp.c',
)

native_sources += files(
  'canvas_file.c',
  'data_file.c',
)

kernel_sources += files(
  'convolve.kernel.c',
  'deflate.kernel.c',
)
