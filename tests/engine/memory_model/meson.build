test(
  'memory-model',
  executable('test-memory-model', 'test-memory-model.c', dependencies: debuggee_dep),
  depends: product,
  suite: 'memory_model',
  protocol: 'tap',
  timeout: 600,
)
