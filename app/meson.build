subdir('program')

program_deps = [client_dep, classfile_dep, gio, dependency('minizip')]
program_library = static_library(
  'program',
  program_sources,
  'commands/common.c',
  'lesson/lesson.c',
  'lesson/library.c',
  'lesson/load.c',
  'lesson/open.c',
  'lesson/rules.c',
  'lesson/save.c',
  c_args: place_args,
  dependencies: program_deps,
)
program_dep = declare_dependency(link_with: program_library, dependencies: program_deps)
