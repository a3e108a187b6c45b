# Layers, lowest first. A folder includes only the folders before it.
sources = files(
  'base/cpu_count.c',
  'base/error.c',
  'base/isa.c',
  'base/memory.c',
  'base/path.c',
  'base/text.c',
  'base/text_file.c',
  'base/unicode.c',
  'base/version.c',
  'base/whole_file.c',
  'image/bits.c',
  'image/blur.c',
  'image/canvas.c',
  'image/data_file.c',
  'image/deflate.c',
  'image/exif.c',
  'image/hdr_reader.c',
  'image/image.c',
  'image/image_file.c',
  'image/map.c',
  'image/png_chunk.c',
  'image/png_note.c',
  'image/png_reader.c',
  'image/png_strip.c',
  'image/png_writer.c',
  'image/resample.c',
  'scene/built_in.c',
  'scene/color_names.c',
  'scene/css_color.c',
  'scene/csv.c',
  'scene/csv_track.c',
  'scene/input_files.c',
  'scene/options.c',
  'scene/palette.c',
  'scene/param.c',
  'scene/resolve.c',
  'scene/scene.c',
  'scene/scene_input.c',
  'scene/scene_writer.c',
  'scene/scene_yaml.c',
  'scene/time_column.c',
  'scene/timeline.c',
  'scene/track.c',
  'scene/value.c',
  'scene/value_blend.c',
  'scene/value_lists.c',
  'scene/value_spelling.c',
  'scene/yaml_document.c',
  'scene/yaml_reader.c',
  'scene/yaml_track.c',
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
  'light/surroundings.c',
  'render/assets.c',
  'render/camera.c',
  'render/film/bloom.c',
  'render/film/film.c',
  'render/frame.c',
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
  'render/shot_bloom.c',
  'render/side_views.c',
  'render/sight.c',
  'render/surface_maps.c',
  'render/survey.c',
  'sequence/atlas.c',
  'sequence/codecs.c',
  'sequence/describe.c',
  'sequence/encode.c',
  'sequence/ffmpeg.c',
  'sequence/file_pattern.c',
  'sequence/frame_list.c',
  'sequence/images.c',
  'sequence/note.c',
  'sequence/png_frames.c',
  'sequence/press.c',
  'sequence/run.c',
  'sequence/sequence.c',
  'sequence/sheet.c',
  'sequence/stream.c',
  'sequence/video.c',
  'review/compare.c',
  'review/contact_sheet.c',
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
  'render/march/colors.kernel.c',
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
  'cli/diff.c',
  'cli/encode.c',
  'cli/flags.c',
  'cli/info.c',
  'cli/init.c',
  'cli/job.c',
  'cli/main.c',
  'cli/pairs.c',
  'cli/params.c',
  'cli/progress.c',
  'cli/protect.c',
  'cli/render.c',
  'cli/scenes.c',
  'cli/schema.c',
  'cli/serve.c',
  'cli/shard.c',
  'cli/status.c',
  'cli/sweep.c',
  'cli/sweep/axes.c',
  'cli/sweep/reports.c',
)

preview_sources = files(
  'preview/documents.c',
  'preview/guard.c',
  'preview/preview.c',
  'preview/query.c',
  'preview/queue.c',
  'preview/replies.c',
  'preview/routes.c',
  'preview/studio.c',
  'preview/uploads.c',
)

client_sources = files('client/escape.c', 'client/failure.c', 'client/recipe.c')

# ---- The library ----

instruction_sets = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {
    'avx2': ['-mavx2', '-mbmi2'],
    'avx512': ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl', '-mbmi2'],
  }
endif

private_headers = include_directories('.')

libraries = [
  maths,
  dependency('openmp'),
  dependency('libpng'),
  dependency('zlib'),
  dependency('yaml-0.1'),
  dependency('libisal'),
]

has = {}
features = []
foreach name, parts : {'jpeg': ['libjpeg', 'image/jpeg_reader.c'], 'exr': ['OpenEXR', 'image/exr.cpp']}
  library = dependency(parts[0], required: get_option(name), include_type: 'system')
  has += {name: library.found() and (name != 'exr' or add_languages('cpp', native: false, required: get_option(name)))}
  features += '-DHAS_@0@=@1@'.format(name.to_upper(), has[name].to_int())
  if has[name]
    libraries += library
    sources += files(parts[1])
  endif
endforeach
cpp_flags = ['-std=c++20', '-Wconversion', '-Wshadow', '-Wno-pedantic'] # it includes C headers
if has['exr']
  # GCC gives a template's statics a kind of symbol that scripts/seal cannot hide.
  cpp_flags += meson.get_compiler('cpp').get_supported_arguments('-fno-gnu-unique')
  # Everything is linked as C, since the C++ compiler may have another OpenMP runtime.
  libraries += cc.find_library('stdc++')
endif

sources += custom_target(input: built_in_files, output: 'resources.c', capture: true,
  command: [embed, 'base/resources.h', 'RESOURCES', '@INPUT@'])

# GCC otherwise leaves each long chain of arithmetic in one piece, for the CPU to wait on.
scheduling = cc.get_id() == 'gcc' ? ['-fschedule-insns', '-fsched-pressure'] : []

kernels = []
foreach isa, flags : instruction_sets
  kernels += static_library('kernels_' + isa, kernel_sources,
    c_args: [strict_warnings, flags, scheduling, '-DKERNEL_ISA=' + isa],
    include_directories: public_headers,
    gnu_symbol_visibility: 'hidden')
endforeach

# With its inner names, for the tests.
insides = static_library('insides', sources,
  cpp_args: cpp_flags,
  c_args: [strict_warnings, features, '-DMARBLER_VERSION="@0@"'.format(meson.project_version())],
  include_directories: public_headers,
  dependencies: libraries,
  link_whole: kernels,
  gnu_symbol_visibility: 'hidden')

sealed = custom_target(input: insides, output: 'marbler.o',
  command: [find_program('../scripts/seal'), '@INPUT@', '@OUTPUT@', find_program('objcopy'), cc.cmd_array()])

libmarbler = both_libraries('marbler', sealed,
  version: meson.project_version(),
  dependencies: libraries,
  link_language: 'c',
  install: true)

import('pkgconfig').generate(libmarbler, description: 'Renders magic marbles on the CPU')

marbler_dep = declare_dependency(link_with: libmarbler.get_static_lib(), include_directories: public_headers)
meson.override_dependency('marbler', marbler_dep)

# ---- The program ----

jansson = dependency('jansson', required: get_option('json'))
microhttpd = dependency('libmicrohttpd', version: '>=0.9.74', required: get_option('serve'))
program_libraries = [maths, jansson, microhttpd, dependency('threads')]
program_features = ['-DHAS_JSON=@0@'.format(jansson.found().to_int()),
                    '-DHAS_SERVE=@0@'.format(microhttpd.found().to_int())]
program_sources = [cli_sources, client_sources,
                   files(jansson.found() ? 'cli/bench/json.c' : 'cli/bench/no_json.c')]

if microhttpd.found()
  page_files = files('preview/page/index.html', 'preview/page/style.css', 'preview/page/main.js',
    'preview/page/scene.js', 'preview/page/player.js', 'preview/page/orbit.js', 'preview/page/panel.js',
    'preview/page/inputs.js', 'preview/page/files.js', 'preview/page/dom.js')
  program_sources += [preview_sources, custom_target(input: [page_files, built_in_pictures],
    output: 'page.c', capture: true, command: [embed, 'preview/page.h', 'PAGE_FILES', '@INPUT@'])]
endif
