server_parts = [client_sources, files('../../src/preview/access.c', '../../src/preview/limits.c',
  '../../src/preview/public_query.c', '../../src/preview/query.c', '../../src/preview/uploads.c')]

fuzzers = []
foreach name : ['scene', 'frames', 'hdr', 'npy', 'exif', 'csv', 'tracks', 'query', 'sound'] + (has['tiff'] ? ['tiff'] : []) + (has['models'] ? ['model'] : [])
  fuzzers += executable(name, name + '.c', name == 'query' ? server_parts : [],
    include_directories: private_headers,
    dependencies: test_libraries,
    link_args: '-fsanitize=fuzzer',
    link_language: 'c')
endforeach
alias_target('fuzzers', fuzzers)
