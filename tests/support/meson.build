test_support_library = static_library(
  'test-support',
  'support.c',
  c_args: place_args,
  dependencies: program_dep,
)
test_support_dep = declare_dependency(link_with: test_support_library, dependencies: program_dep)

# For tests that drive a session.
debuggee_dep = declare_dependency(
  link_with: static_library('debuggee', 'named.c', 'random_records.c', 'debuggee.c', 'revisit.c', dependencies: [test_support_dep, session_dep]),
  dependencies: [test_support_dep, session_dep],
)
