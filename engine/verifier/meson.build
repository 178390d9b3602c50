# The verifier needs no machine, so the tests and the fuzzer link it alone.
verifier_sources = files(
  'checker.c',
  'inference.c',
  'instructions.c',
  'member_rules.c',
  'rejection.c',
  'stack_maps.c',
  'types.c',
)
engine_sources += verifier_sources
