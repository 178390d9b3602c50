test(
  'bytecode',
  executable('test-bytecode', 'test-bytecode.c', dependencies: [test_support_dep, json_glib]),
  suite: 'interpreter',
  protocol: 'tap',
  timeout: 300,
)
