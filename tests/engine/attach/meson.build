test(
  'tools',
  executable('test-tools', 'test-tools.c', dependencies: debuggee_dep),
  depends: product,
  suite: 'attach',
  protocol: 'tap',
  timeout: 300,
)
