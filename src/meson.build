# Layers, lowest first. A folder includes only the folders before it.
sources = files(
  'base/cpu_count.c',
  'base/error.c',
  'base/isa.c',
  'base/memory.c',
  'base/text.c',
  'base/version.c',
  'image/bits.c',
  'image/deflate.c',
  'image/hdr_reader.c',
  'image/image.c',
  'image/image_file.c',
  'image/map.c',
  'image/png_chunk.c',
  'image/png_reader.c',
  'image/png_strip.c',
  'image/png_writer.c',
  'scene/options.c',
  'scene/param.c',
  'scene/scene.c',
  'scene/scene_input.c',
  'scene/scene_yaml.c',
  'scene/value.c',
  'scene/yaml_document.c',
  'noise/bake.c',
  'noise/fractal.c',
  'light/lighting.c',
  'light/panorama.c',
  'light/prefilter.c',
  'light/radiance_map.c',
  'light/reflectance.c',
  'light/resample.c',
  'light/studio.c',
  'render/backdrop.c',
  'render/camera.c',
  'render/cloud.c',
  'render/film.c',
  'render/frame.c',
  'render/grid.c',
  'render/grid_choice.c',
  'render/paint.c',
  'render/probes.c',
  'render/renderer.c',
  'render/report.c',
  'render/spoke_plan.c',
  'render/spokes.c',
  'sequence/file_pattern.c',
  'sequence/frame_range.c',
  'sequence/png_frames.c',
  'sequence/sequence.c',
  'sequence/whole_file.c',
)

# Each of these is compiled once for each instruction set: see base/isa.h.
kernel_sources = files(
  'image/deflate.kernel.c',
  'noise/fractal.kernel.c',
  'light/prefilter.kernel.c',
  'render/backdrop.kernel.c',
  'render/cloud.kernel.c',
  'render/film.kernel.c',
  'render/hits.kernel.c',
  'render/probes.kernel.c',
  'render/spokes.kernel.c',
  'render/surface.kernel.c',
)

cli_sources = files(
  'cli/bench.c',
  'cli/bench/accuracy.c',
  'cli/bench/baseline.c',
  'cli/bench/csv.c',
  'cli/bench/measure.c',
  'cli/bench/request.c',
  'cli/bench/results.c',
  'cli/bench/svg.c',
  'cli/bench/table.c',
  'cli/flags.c',
  'cli/main.c',
  'cli/params.c',
  'cli/progress.c',
  'cli/render.c',
  'cli/render_flags.c',
  'cli/status.c',
)

jansson = dependency('jansson', required: get_option('json'))
cli_sources += files(jansson.found() ? 'cli/bench/json.c' : 'cli/bench/no_json.c')

instruction_sets = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {
    'avx2': ['-mavx2', '-mbmi2'],
    'avx512': ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl', '-mbmi2'],
  }
endif

private_headers = include_directories('.')

libraries = [
  cc.find_library('m'),
  dependency('openmp'),
  dependency('libpng'),
  dependency('zlib'),
  dependency('yaml-0.1'),
  dependency('libisal'),
]

kernels = []
foreach isa, flags : instruction_sets
  kernels += static_library('kernels_' + isa, kernel_sources,
    c_args: [strict_warnings, flags, '-DKERNEL_ISA=' + isa],
    include_directories: public_headers,
    gnu_symbol_visibility: 'hidden')
endforeach

libmarbler = static_library('marbler', sources,
  c_args: [strict_warnings, '-DMARBLER_VERSION="@0@"'.format(meson.project_version())],
  include_directories: public_headers,
  dependencies: libraries,
  link_whole: kernels,
  gnu_symbol_visibility: 'hidden',
  install: true)

marbler_dep = declare_dependency(link_with: libmarbler, include_directories: public_headers)
