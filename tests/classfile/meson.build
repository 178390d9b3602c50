world_sources = [verifier_sources, files('world.c')]

foreach name, sources : {'classfile': [], 'verifier': world_sources, 'loading': []}
  test(
    name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      sources,
      dependencies: [test_support_dep, classfile_dep],
    ),
    depends: engine,
    suite: 'classfile',
    protocol: 'tap',
    timeout: 300,
  )
endforeach

if get_option('window')
  page_deps = [trip_dep, ui_dep]
  test(
    'class-pages',
    executable('test-pages', 'test-pages.c', 'pages.c', dependencies: page_deps),
    depends: engine,
    suite: 'classfile',
    protocol: 'tap',
    timeout: 300,
  )
endif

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
