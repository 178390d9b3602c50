test(
  'jni',
  executable('test-jni', 'test-jni.c', dependencies: debuggee_dep),
  depends: product,
  suite: 'jni',
  protocol: 'tap',
  timeout: 300,
)
