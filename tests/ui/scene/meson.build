test(
  'viewport',
  executable('test-viewport', 'test-viewport.c', dependencies: picture_dep),
  suite: 'ui',
  protocol: 'tap',
)
