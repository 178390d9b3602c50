test(
  'picture',
  executable('test-picture', 'test-picture.c', dependencies: debuggee_dep),
  depends: engine,
  suite: 'session',
  protocol: 'tap',
  timeout: 600,
)
