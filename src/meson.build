sources = []
native_sources = [] # these need an operating system, and so are not part of the core: see base/host.h
kernel_sources = [] # each is compiled once for each instruction set: see base/isa.h
optional_parts = {} # by their Meson feature: the libraries that each needs, and its files

# The library's layers, lowest first. A folder includes only the folders before it.
foreach layer : ['base', 'image', 'lettering', 'mesh', 'scene', 'noise', 'light', 'render']
  subdir(layer)
endforeach
core_sources = sources
core_kernel_sources = kernel_sources
foreach layer : ['sequence', 'review', 'export']
  subdir(layer)
endforeach

private_headers = include_directories('.')

libraries = []
has = {}
features = ['-DMARBLER_VERSION="@0@"'.format(meson.project_version())]
optional_parts += {
  'jpeg': {'needs': ['libjpeg'], 'files': ['image/jpeg_reader.c', 'image/jpeg_writer.c']},
  'exr': {'needs': ['OpenEXR'], 'files': ['image/exr_channels.cpp', 'image/exr_reader.cpp', 'image/exr_writer.cpp']},
  'tiff': {'needs': ['libtiff-4'], 'version': '>=4.5', 'files': ['image/tiff_reader.c', 'image/tiff_samples.c']},
  'webp': {'needs': ['libwebp', 'libwebpdemux', 'libwebpmux'], 'files': ['image/webp_reader.c', 'image/webp_writer.c']},
  'lcms': {'needs': ['lcms2'], 'files': []},
}
foreach name, part : optional_parts
  found = []
  is_whole = true
  foreach needed : part['needs']
    found += dependency(needed, version: part.get('version', []), required: get_option(name), include_type: 'system')
    is_whole = is_whole and found[-1].found()
  endforeach
  is_cpp = name in ['exr', 'models']
  has += {name: is_whole and (not is_cpp or add_languages('cpp', native: false, required: get_option(name)))}
  features += '-DHAS_@0@=@1@'.format(name.to_upper(), has[name].to_int())
  if has[name]
    libraries += found
    sources += files(part['files'])
  endif
endforeach
cpp_flags = ['-std=c++20', '-Wconversion', '-Wshadow', '-Wno-pedantic'] # it includes C headers
if has['exr'] or has['models']
  # GCC gives a template's statics a kind of symbol that scripts/seal cannot hide.
  cpp_flags += meson.get_compiler('cpp').get_supported_arguments('-fno-gnu-unique')
  # Everything is linked as C, since the C++ compiler may have another OpenMP runtime.
  libraries += cc.find_library('stdc++')
endif

# The renderer's revision is a digest of the pixel hashes that tests/pixels.sh holds it to.
generated_sources = [custom_target(input: 'pixel-hashes.txt', output: 'revision.h', capture: true,
  command: [find_program('../scripts/revision'), '@INPUT@'])]

if has['text']
  built_in_files += configure_file(input: get_option('font'), output: 'font.ttf', copy: true)
endif
generated_sources += custom_target(input: built_in_files, output: 'resources.c', capture: true,
  command: [embed, 'base/resources.h', 'RESOURCES', '@INPUT@'])

if is_wasm
  subdir('wasm')
  subdir_done()
endif

jansson = dependency('jansson', version: '>=2.11')
# musl takes its threads' stack size from the program, and otherwise gives them only 128 KiB.
thread_stacks = ['-Wl,-z,stack-size=2097152']
libraries += [
  maths,
  jansson,
  dependency('openmp'),
  dependency('libpng'),
  dependency('zlib'),
  dependency('yaml-0.1'),
  dependency('libisal'),
  dependency('iconv'),
  declare_dependency(link_args: thread_stacks),
]

# GCC otherwise leaves each long chain of arithmetic in one piece, for the CPU to wait on.
scheduling = cc.get_id() == 'gcc' ? ['-fschedule-insns', '-fsched-pressure'] : []

kernels = []
foreach isa, flags : instruction_sets
  kernels += static_library('kernels_' + isa, kernel_sources,
    c_args: [strict_warnings, flags, scheduling, '-DKERNEL_ISA=' + isa],
    include_directories: public_headers,
    override_options: 'b_lto=false',
    gnu_symbol_visibility: 'hidden')
endforeach

# Plumbing that knows nothing of marbles. The program links a copy of its own.
base = static_library('base', base_sources, native_base_sources,
  c_args: strict_warnings,
  include_directories: public_headers,
  dependencies: libraries,
  override_options: 'b_lto=false',
  gnu_symbol_visibility: 'hidden')

# With its inner names, for the tests.
insides = static_library('insides', sources, native_sources, generated_sources,
  cpp_args: cpp_flags,
  c_args: [strict_warnings, features],
  include_directories: public_headers,
  dependencies: libraries,
  link_whole: [base, kernels],
  override_options: 'b_lto=false',
  gnu_symbol_visibility: 'hidden')

# Link-time optimisation would leave no machine code for this to work on, so the parts go without.
sealed = custom_target(input: insides, output: 'marbler.o',
  command: [find_program('../scripts/seal'), '@INPUT@', '@OUTPUT@', find_program('objcopy'), cc.cmd_array()])

libmarbler = both_libraries('marbler', sealed,
  version: meson.project_version(),
  dependencies: libraries,
  link_language: 'c',
  install: not get_option('wheel'))

marbler_dep = declare_dependency(link_with: libmarbler.get_static_lib(), include_directories: public_headers,
  link_args: thread_stacks)
meson.override_dependency('marbler', marbler_dep)

# The program's layers, which see only base and the public header.
foreach layer : ['client', 'preview', 'cli']
  subdir(layer)
endforeach
