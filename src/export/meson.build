sources += files('keys.c', 'textures.c', 'three.c', 'tracks.c')

built_in_files += files(
  'three/index.html',
  'three/marble.js',
  'three/march.glsl',
  'three/package.json',
  'three/page.js',
  'three/surface.glsl',
)
