project('marbler', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c17', 'cpp_std=c++20', 'buildtype=release', 'warning_level=3'])

cc = meson.get_compiler('c')

add_project_arguments(
  '-D_GNU_SOURCE',
  # A fused multiply-add rounds differently, and pixels must not depend on the CPU.
  '-ffp-contract=off',
  '-fno-math-errno',
  language: 'c')

strict_warnings = cc.get_supported_arguments(
  '-Wconversion', '-Wshadow', '-Wformat=2', '-Wundef', '-Wvla', '-Wcast-qual',
  '-Wmissing-prototypes', '-Wstrict-prototypes')

if cc.get_id() == 'clang'
  # Clang warns about the counters that it makes itself for `omp taskloop`. GCC checks these.
  strict_warnings += ['-Wno-sign-conversion', '-Wno-sign-compare', '-Wno-shorten-64-to-32']
endif

public_headers = include_directories('include')
install_headers('include/marbler/marbler.h', subdir: 'marbler')

subdir('scenes')
subdir('src')

marbler = executable('marbler', cli_sources,
  c_args: strict_warnings,
  dependencies: [marbler_dep, jansson, cc.find_library('m')],
  install: true)

check = dependency('check', required: get_option('tests'))
if check.found()
  subdir('tests')
endif

if get_option('peers')
  subdir('bench')
endif
