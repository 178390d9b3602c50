test(
  'threads',
  executable('test-threads', 'test-threads.c', dependencies: debuggee_dep),
  depends: product,
  suite: 'thread',
  protocol: 'tap',
  timeout: 300,
)
