engine_sources += files(
  'evaluation.c',
  'names.c',
  'read_only.c',
  'results.c',
  'sandbox.c',
  'sandbox_loading.c',
  'scope.c',
  'scratch.c',
)
