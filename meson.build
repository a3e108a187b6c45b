project('marbler', 'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c17', 'buildtype=release', 'warning_level=3'])

cc = meson.get_compiler('c')
maths = cc.find_library('m')

add_project_arguments(
  '-D_GNU_SOURCE',
  # A fused multiply-add rounds differently, and pixels must not depend on the CPU.
  '-ffp-contract=off',
  '-fno-math-errno',
  language: 'c')

strict_warnings = cc.get_supported_arguments(
  '-Wconversion', '-Wshadow', '-Wformat=2', '-Wundef', '-Wvla', '-Wcast-qual',
  '-Wmissing-prototypes', '-Wstrict-prototypes')

if cc.get_id() in ['clang', 'emscripten']
  # Clang warns about the counters that it makes itself for `omp taskloop`. GCC checks these.
  strict_warnings += ['-Wno-sign-conversion', '-Wno-sign-compare', '-Wno-shorten-64-to-32']
  # Nameless enums are C's integer constants, and go into any arithmetic.
  strict_warnings += cc.get_supported_arguments('-Wno-enum-float-conversion')
  # LLVM 14 can mix up the operands when it pairs scalar arithmetic, as it did for Fresnel's terms
  # in thin_film.c. The kernels are written with vectors, and need no such help.
  add_project_arguments('-fno-slp-vectorize', language: 'c')
endif

# A parent project's debug build should not make marbles thirty times slower.
if meson.is_subproject() and get_option('optimization') == '0'
  add_project_arguments('-O2', language: 'c')
endif

instruction_sets = {'baseline': []}
foreach isa, set : host_machine.cpu_family() != 'x86_64' ? {} : {
  'avx2': {'bits': '256', 'flags': ['-mavx2', '-mfma']},
  'avx512': {'bits': '512', 'flags': ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl']},
}
  if get_option('widest_isa') in instruction_sets
    break
  endif
  # GCC would copy or clear a struct of vectors with a `rep` instruction, which is slow to start.
  # Its vector loop is no better, since that ends with up to a hundred single bytes.
  whole_moves = cc.get_supported_arguments('-mmove-max=' + set['bits'], '-mstore-max=' + set['bits'],
    '-mstringop-strategy=libcall')
  instruction_sets += {isa: [set['flags'], '-mbmi2', whole_moves]}
  add_project_arguments('-DHAS_@0@_KERNELS'.format(isa.to_upper()), language: 'c')
endforeach

public_headers = include_directories('include')
embed = find_program('scripts/embed')

is_wasm = host_machine.system() == 'emscripten'

subdir('scenes')
subdir('src')
if is_wasm
  subdir_done()
endif

marbler = executable('marbler', program_sources,
  c_args: [strict_warnings, program_features],
  include_directories: private_headers,
  dependencies: [marbler_dep, program_libraries],
  link_language: 'c',
  install: true)
meson.override_find_program('marbler', marbler)

if get_option('wheel')
  subdir('src/python')
else
  import('pkgconfig').generate(libmarbler, libraries: thread_stacks, description: 'Renders magic marbles on the CPU')
  install_subdir('include/marbler', install_dir: get_option('includedir'))
  install_data('scripts/completion.bash', rename: 'marbler',
    install_dir: get_option('datadir') / 'bash-completion/completions')
endif

if meson.can_run_host_binaries() and not get_option('wheel')
  custom_target(output: 'marbler.1', command: [find_program('scripts/make-manual'), marbler],
    capture: true, install: true, install_dir: get_option('mandir') / 'man1')
  custom_target(output: 'scene.schema.json', command: [marbler, 'params', '--schema'],
    capture: true, install: true, install_dir: get_option('datadir') / 'marbler')
endif

check = dependency('check', required: get_option('tests').disable_auto_if(meson.is_subproject()))
if check.found()
  subdir('tests')
endif

if get_option('peers')
  subdir('bench')
endif

summary({'JPEG input and output': has['jpeg'], 'EXR input and output': has['exr'],
         'TIFF input': has['tiff'], 'WebP': has['webp'], 'Colour profiles': has['lcms'],
         'Text': has['text'], '3D models': has['models'], 'marbler serve': has_serve,
         'Tests': check.found()}, bool_yn: true)
