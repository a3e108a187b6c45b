test_libraries = [check, marbler_dep, libraries]

support = static_library('support',
  'support/harness.c', 'support/maps.c', 'support/models.c', 'support/picture.c', 'support/reference.c',
  dependencies: test_libraries,
  build_by_default: false)

names = ['quality', 'cpu_count', 'determinism', 'film', 'floor', 'glass', 'images', 'looks', 'march',
         'noise', 'plain_noise', 'scene', 'sequence', 'shading', 'spread']
foreach name : ['jpeg', 'exr']
  if '-DHAS_@0@=1'.format(name.to_upper()) in features
    names += name
  endif
endforeach

foreach name : names
  test(name, executable('test_' + name, 'test_' + name + '.c',
      c_args: features,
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
