# libFuzzer targets; docs/limits.md says how to build and run them.
foreach name : ['jar', 'lesson', 'moment', 'options', 'project', 'source', 'wire']
  executable(
    'fuzz-' + name,
    'fuzz-@0@.c'.format(name),
    link_args: '-fsanitize=fuzzer',
    dependencies: program_dep,
    build_by_default: false,
  )
endforeach
