test(
  'jni',
  executable('test-jni', 'test-jni.c', dependencies: trip_dep),
  depends: product,
  suite: 'jni',
  protocol: 'tap',
  timeout: 300,
)
