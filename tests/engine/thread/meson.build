test(
  'threads',
  executable('test-threads', 'test-threads.c', dependencies: trip_dep),
  depends: product,
  suite: 'thread',
  protocol: 'tap',
  timeout: 300,
)
