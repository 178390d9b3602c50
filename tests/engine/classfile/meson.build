test(
  'classfile',
  executable('test-classfile', 'test-classfile.c', dependencies: [test_support_dep, classfile_dep]),
  depends: engine,
  suite: 'classfile',
  protocol: 'tap',
  timeout: 300,
)
