test(
  'loading',
  executable('test-loading', 'test-loading.c', dependencies: [test_support_dep, classfile_dep]),
  depends: engine,
  suite: 'loader',
  protocol: 'tap',
  timeout: 300,
)

test(
  'linking',
  executable('test-linking', 'test-linking.c', dependencies: test_support_dep),
  depends: product,
  suite: ['loader', 'slow'],
  protocol: 'tap',
  timeout: 900,
)

test(
  'field-layout',
  executable('test-field-layout', 'test-field-layout.c', dependencies: test_support_dep),
  depends: product,
  suite: 'loader',
  protocol: 'tap',
  timeout: 300,
)

test(
  'image-index',
  executable('test-image-index', 'test-image-index.c', dependencies: engine_dep),
  suite: 'loader',
  protocol: 'tap',
)
