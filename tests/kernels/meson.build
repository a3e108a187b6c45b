probes = []
foreach isa, flags : instruction_sets
  probes += static_library('probe_' + isa, 'probe.kernel.c',
    c_args: [flags, '-DKERNEL_ISA=' + isa],
    include_directories: [private_headers, public_headers],
    override_options: 'b_lto=false',
    build_by_default: false)
endforeach

test('kernels', executable('test_kernels',
    'main.c', 'inputs.c', 'cloud.c', 'fillings.c', 'film.c', 'glass.c', 'images.c', 'light.c', 'noise.c', 'paint.c',
    'lens.c', 'marks.c', 'neighbours.c', 'surfaces.c', 'world.c',
    c_args: [features, '-DSOURCES="@0@"'.format(meson.project_source_root() / 'src')],
    include_directories: [private_headers, include_directories('..')],
    link_with: [support, probes],
    link_language: 'c',
    dependencies: test_libraries,
    build_by_default: false),
  timeout: 1200)
