world_sources = [checker_sources, files('world.c')]

foreach name, sources : {'classfile': [], 'verifier': world_sources}
  test(
    name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      sources,
      dependencies: [test_support_dep, classfile_dep],
    ),
    suite: 'classfile',
    protocol: 'tap',
    timeout: 300,
  )
endforeach

if cc.get_id() == 'clang'
  fuzz_args = ['-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all']
  executable(
    'fuzz-classfile',
    'fuzz-classfile.c',
    world_sources,
    classfile_sources,
    c_args: fuzz_args,
    link_args: fuzz_args,
    include_directories: top_include,
    dependencies: classfile_deps,
    build_by_default: false,
  )
endif
