# marbler.wasm: the core, with the plain C of the four libraries that it uses. It stands alone, with
# none of Emscripten's JavaScript. src/javascript loads it.

library_files = {
  'yaml': ['src/api.c', 'src/loader.c', 'src/parser.c', 'src/reader.c', 'src/scanner.c'],
  'png': ['png.c', 'pngerror.c', 'pngget.c', 'pngmem.c', 'pngread.c', 'pngrio.c', 'pngrtran.c',
          'pngrutil.c', 'pngset.c', 'pngtrans.c'],
  'zlib': ['adler32.c', 'crc32.c', 'inffast.c', 'inflate.c', 'inftrees.c', 'zutil.c'],
  'isa-l': ['crc/crc_base.c', 'crc/crc64_base.c', 'crc/crc_base_aliases.c',
            'igzip/flatten_ll.c', 'igzip/huff_codes.c', 'igzip/proc_heap_base.c'],
}

folder = get_option('wasm_libraries')
library_sources = []
foreach name, names : library_files
  foreach file : names
    library_sources += folder / name / file
  endforeach
endforeach
library_headers = []
foreach headers : ['include', 'yaml/include', 'png', 'zlib', 'isa-l/include']
  library_headers += '-isystem' + folder / headers
endforeach

# libyaml's own build would supply its version, which Marbler never asks for.
yaml_version = ['-DYAML_VERSION_STRING=""', '-DYAML_VERSION_MAJOR=0', '-DYAML_VERSION_MINOR=0', '-DYAML_VERSION_PATCH=0']
third_party = static_library('third_party', library_sources,
  c_args: [library_headers, yaml_version, '-w'],
  override_options: 'optimization=2')

core = static_library('core', base_sources, core_sources, core_kernel_sources, generated_sources,
  'adler32.c', 'host.c', 'png.c',
  c_args: [strict_warnings, library_headers, features, '-Wno-unknown-pragmas', '-Wno-source-uses-openmp', '-DKERNEL_ISA=baseline'],
  include_directories: [public_headers, private_headers, 'include'])

exports = ['_malloc', '_free', '_mallinfo'] # the last tells how much is allocated, which shows a leak
foreach name : ['version', 'revision', 'built_in_name', 'param_at', 'scene_create', 'scene_copy',
                'scene_destroy', 'scene_load', 'scene_parse', 'scene_set_all', 'scene_get', 'scene_text',
                'scene_offer_array', 'renderer_create', 'renderer_update', 'renderer_warning',
                'renderer_format', 'renderer_frame_count', 'render', 'code_png']
  exports += '_marbler_' + name
endforeach

executable('marbler',
  name_suffix: 'wasm',
  link_whole: core,
  link_with: third_party,
  link_args: ['-O3', '--no-entry', '-sSTANDALONE_WASM', '-sEXPORTED_FUNCTIONS=' + ','.join(exports),
              '-sTOTAL_STACK=2MB', '-sINITIAL_MEMORY=8MB', '-sALLOW_MEMORY_GROWTH', '-sMAXIMUM_MEMORY=2GB'])
