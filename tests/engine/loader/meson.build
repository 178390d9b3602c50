test(
  'loading',
  executable('test-loading', 'test-loading.c', dependencies: [test_support_dep, classfile_dep]),
  depends: engine,
  suite: 'loader',
  protocol: 'tap',
  timeout: 300,
)
