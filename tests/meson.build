test_libraries = [check, libraries, declare_dependency(link_with: insides, include_directories: public_headers)]

support = static_library('support',
  'support/harness.c', 'support/maps.c', 'support/models.c', 'support/path_tracer.c', 'support/picture.c',
  'support/reference.c',
  dependencies: test_libraries,
  build_by_default: false)

names = ['quality', 'accelerators', 'any_scene', 'arrays', 'colors', 'parents', 'no_memory', 'cpu_count', 'determinism', 'embedding', 'fillings',
         'film', 'fits', 'floor', 'glass', 'grids', 'images', 'keyframes', 'lists', 'looks', 'march', 'motion', 'noise', 'passes',
         'plain_noise', 'png', 'scene', 'sequence', 'shading', 'shortcuts', 'spread', 'warnings', 'worlds']
wrap_allocations = '-Wl,--wrap=' + ',--wrap='.join('malloc', 'calloc', 'realloc', 'posix_memalign', 'strndup', 'open_memstream')
names += ['seeds', 'portrait', 'light_list', 'light', 'baked_light', 'floor_image', 'floor_mirror', 'lens', 'quality_beauty',
          'cache', 'smoke_grids', 'physics', 'trajectories']
names += ['handmade', 'palette', 'thin_film', 'box_tree', 'bloom_scout']
if find_program('ffmpeg', required: false).found()
  names += 'sound_cache'
endif
foreach feature, its_names : {'jpeg': 'jpeg', 'exr': ['exr', 'exr_layouts'], 'tiff': ['tiff', 'tiff_colors'], 'lcms': 'lcms',
                              'text': 'decals', 'models': 'figures'}
  if has[feature]
    names += its_names
  endif
endforeach

foreach name : names
  test(name, executable('test_' + name, 'test_' + name + '.c',
      c_args: [features, '-DTEST_DATA="@0@"'.format(meson.current_source_dir() / 'data')],
      include_directories: private_headers,
      link_with: support,
      link_language: 'c',
      link_args: name == 'no_memory' ? wrap_allocations : [],
      dependencies: test_libraries,
      build_by_default: false),
    timeout: 1200)
endforeach

subdir('kernels')

has_jq = find_program('jq', required: false).found()
has_curl = find_program('curl', required: false).found()
has_python = find_program('python3', required: false).found()
has_ffmpeg = find_program('ffmpeg', required: false).found()
scripts = {
  'catcher': true,
  'cli': true,
  'guard': has_jq,
  'pixels': has_python,
  'unattended': has_jq,
  'review': has_jq,
  'outputs': has_jq and has_ffmpeg and find_program('time', required: false).found(),
  'shipping': has_jq and has_ffmpeg and has['jpeg'] and has['webp'],
  'sound': has_ffmpeg,
  'export': has_jq and has['exr'],
  'bench': has_jq,
  'serve': has_jq and has_serve and has_curl and find_program('unzip', required: false).found(),
  'allowance': has_serve and has_curl and has_python and get_option('b_sanitize') == 'none',
  'public': has_serve and has_python,
  'limits': get_option('b_sanitize') == 'none', # a sanitizer reserves terabytes of addresses
}
foreach name, can_run : scripts
  if can_run
    test(name, find_program(name + '.sh', name + '.py'), args: marbler, timeout: 1200)
  endif
endforeach
test('promises', find_program('promises.sh'), args: [marbler, libmarbler.get_shared_lib()], timeout: 1200)

if get_option('fuzzers')
  subdir('fuzz')
endif
