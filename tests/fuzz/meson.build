# libFuzzer targets; docs/developing.md says how to build and run them.
foreach name : ['jar', 'lesson', 'moment', 'options', 'project', 'source', 'wire', 'xlog']
  executable(
    'fuzz-' + name,
    'fuzz-@0@.c'.format(name),
    link_args: '-fsanitize=fuzzer',
    dependencies: program_dep,
    build_by_default: false,
  )
endforeach

executable(
  'fuzz-attach',
  'fuzz-attach.c',
  link_args: '-fsanitize=fuzzer',
  dependencies: engine_dep,
  build_by_default: false,
)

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
