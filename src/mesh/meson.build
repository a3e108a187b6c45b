sources += files(
  'adjacency.c',
  'firs.c',
  'flower.c',
  'mesh.c',
  'patches.c',
  'rabbit.c',
)

optional_parts += {
  'models': {
    'needs': ['assimp'],
    'files': ['mesh/cut_files.c', 'mesh/importer.cpp', 'mesh/model_file.c', 'mesh/named_files.c',
              'mesh/obj_vertices.c'],
  },
}
