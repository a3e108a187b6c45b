test_libraries = [check, marbler_dep, libraries]

support = static_library('support',
  'support/harness.c', 'support/maps.c', 'support/picture.c', 'support/reference.c',
  dependencies: test_libraries,
  build_by_default: false)

foreach name : ['quality', 'cpu_count', 'determinism', 'film', 'images', 'march', 'noise', 'scene',
                'sequence', 'shading']
  test(name, executable('test_' + name, 'test_' + name + '.c',
      include_directories: private_headers,
      link_with: support,
      dependencies: test_libraries,
      build_by_default: false),
    timeout: 1200)
endforeach

test('cli', find_program('cli.sh'), args: marbler, timeout: 1200)
if jansson.found() and find_program('jq', required: false).found()
  test('bench', find_program('bench.sh'), args: marbler, timeout: 1200)
endif
