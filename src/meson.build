# Layers, lowest first. A folder includes only the folders before it.
sources = files(
  'base/cpu_count.c',
  'base/error.c',
  'base/isa.c',
  'base/memory.c',
  'base/text.c',
  'base/version.c',
  'base/whole_file.c',
  'image/bits.c',
  'image/blur.c',
  'image/data_file.c',
  'image/deflate.c',
  'image/exif.c',
  'image/hdr_reader.c',
  'image/image.c',
  'image/image_file.c',
  'image/map.c',
  'image/png_chunk.c',
  'image/png_reader.c',
  'image/png_strip.c',
  'image/png_writer.c',
  'image/resample.c',
  'scene/built_in.c',
  'scene/color_names.c',
  'scene/css_color.c',
  'scene/options.c',
  'scene/param.c',
  'scene/scene.c',
  'scene/scene_input.c',
  'scene/scene_yaml.c',
  'scene/timeline.c',
  'scene/track.c',
  'scene/value.c',
  'scene/value_blend.c',
  'scene/value_lists.c',
  'scene/value_spelling.c',
  'scene/yaml_document.c',
  'noise/bake.c',
  'noise/fractal.c',
  'noise/noise.c',
  'noise/noise_files.c',
  'noise/scratches.c',
  'noise/walls.c',
  'light/caustic.c',
  'light/flat_light.c',
  'light/front.c',
  'light/key_light.c',
  'light/lighting.c',
  'light/panorama.c',
  'light/prefilter.c',
  'light/radiance_map.c',
  'light/reflectance.c',
  'light/room_designs.c',
  'light/rooms.c',
  'light/spectrum.c',
  'light/spread.c',
  'render/assets.c',
  'render/camera.c',
  'render/film/bloom.c',
  'render/film/film.c',
  'render/frame.c',
  'render/glare.c',
  'render/march/cloud.c',
  'render/march/grid.c',
  'render/march/grid_choice.c',
  'render/march/grid_trial.c',
  'render/march/inner_light.c',
  'render/march/probes.c',
  'render/march/ramp.c',
  'render/march/spoke_plan.c',
  'render/march/spokes.c',
  'render/motion.c',
  'render/paint.c',
  'render/renderer.c',
  'render/report.c',
  'render/shade/backdrop.c',
  'render/shade/floor.c',
  'render/shade/floor_glow.c',
  'render/shot.c',
  'render/side_views.c',
  'render/sight.c',
  'render/surface_maps.c',
  'render/survey.c',
  'sequence/file_pattern.c',
  'sequence/frame_range.c',
  'sequence/png_frames.c',
  'sequence/sequence.c',
)

# Each of these is compiled once for each instruction set: see base/isa.h.
kernel_sources = files(
  'image/deflate.kernel.c',
  'noise/fractal.kernel.c',
  'noise/noise.kernel.c',
  'light/prefilter.kernel.c',
  'render/film/bloom.kernel.c',
  'render/film/film.kernel.c',
  'render/film/pixels.kernel.c',
  'render/march/direct.kernel.c',
  'render/march/hits.kernel.c',
  'render/march/inner_light.kernel.c',
  'render/march/probes.kernel.c',
  'render/march/spokes.kernel.c',
  'render/march/tables.kernel.c',
  'render/shade/backdrop.kernel.c',
  'render/shade/bumps.kernel.c',
  'render/shade/floor.kernel.c',
  'render/shade/glass.kernel.c',
  'render/shade/rays.kernel.c',
  'render/shade/surface.kernel.c',
)

cli_sources = files(
  'cli/bake.c',
  'cli/bake/light.c',
  'cli/bake/map.c',
  'cli/bake/noise.c',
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
  'cli/init.c',
  'cli/main.c',
  'cli/params.c',
  'cli/progress.c',
  'cli/render.c',
  'cli/render_flags.c',
  'cli/scenes.c',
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

features = []
foreach name, parts : {'jpeg': ['libjpeg', 'image/jpeg_reader.c'], 'exr': ['OpenEXR', 'image/exr.cpp']}
  library = dependency(parts[0], required: get_option(name), include_type: 'system')
  features += '-DHAS_@0@=@1@'.format(name.to_upper(), library.found().to_int())
  if library.found()
    libraries += library
    sources += files(parts[1])
  endif
endforeach
if '-DHAS_EXR=1' in features
  add_languages('cpp', native: false)
endif

sources += custom_target('resources',
  input: built_in_files,
  output: 'resources.c',
  command: [files('../scripts/embed'), '@INPUT@'],
  capture: true)

kernels = []
foreach isa, flags : instruction_sets
  kernels += static_library('kernels_' + isa, kernel_sources,
    c_args: [strict_warnings, flags, '-DKERNEL_ISA=' + isa],
    include_directories: public_headers,
    gnu_symbol_visibility: 'hidden')
endforeach

libmarbler = static_library('marbler', sources,
  cpp_args: ['-Wconversion', '-Wshadow', '-Wno-pedantic'], # it includes C headers
  c_args: [strict_warnings, features, '-DMARBLER_VERSION="@0@"'.format(meson.project_version())],
  include_directories: public_headers,
  dependencies: libraries,
  link_whole: kernels,
  gnu_symbol_visibility: 'hidden',
  install: true)

marbler_dep = declare_dependency(link_with: libmarbler, include_directories: public_headers)
