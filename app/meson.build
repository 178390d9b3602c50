subdir('program')

program_deps = [client_dep, gio, dependency('minizip')]
program_library = static_library(
  'program',
  program_sources,
  c_args: place_args,
  dependencies: program_deps,
)
program_dep = declare_dependency(link_with: program_library, dependencies: program_deps)
