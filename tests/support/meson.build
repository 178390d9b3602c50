test_support_library = static_library(
  'test-support',
  'support.c',
  c_args: place_args,
  dependencies: program_dep,
)
test_support_dep = declare_dependency(link_with: test_support_library, dependencies: program_dep)
