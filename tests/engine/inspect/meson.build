test(
  'picture',
  executable('test-picture', 'test-picture.c', dependencies: trip_dep),
  depends: engine,
  suite: 'session',
  protocol: 'tap',
  timeout: 600,
)
