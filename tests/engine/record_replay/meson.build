test(
  'blocking',
  executable('test-blocking', 'test-blocking.c', dependencies: debuggee_dep),
  depends: product,
  suite: 'record_replay',
  protocol: 'tap',
  timeout: 300,
)
