world_sources = [verifier_sources, files('world.c')]

test(
  'verifier',
  executable(
    'test-verifier',
    'test-verifier.c',
    world_sources,
    dependencies: [test_support_dep, classfile_dep],
  ),
  depends: engine,
  suite: 'verifier',
  protocol: 'tap',
  timeout: 300,
)
