# libFuzzer targets; docs/developing.md says how to build and run them.
fuzz_targets = {
  'attach': engine_dep,
  'expression': test_support_dep,
  'image': engine_dep,
  'jar': program_dep,
  'lesson': program_dep,
  'moment': program_dep,
  'options': program_dep,
  'project': program_dep,
  'schedule': program_dep,
  'source': program_dep,
  'terminal': program_dep,
  'wire': program_dep,
  'xlog': program_dep,
}
if get_option('window')
  fuzz_targets += {
    'java': declare_dependency(sources: files('../../app/web/highlight.c'), dependencies: program_dep),
    'question': question_dep,
    'selector': picture_dep,
  }
endif

fuzzers = []
foreach name, subject : fuzz_targets
  fuzzers += executable(
    'fuzz-' + name,
    'fuzz-@0@.c'.format(name),
    link_args: '-fsanitize=fuzzer',
    dependencies: subject,
    build_by_default: false,
  )
endforeach

fuzz_args = ['-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all']
fuzzers += executable(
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

# fuzz-expression starts an engine and the compiler.
alias_target('fuzzers', fuzzers, engine, compile_helper)
