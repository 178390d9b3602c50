test(
  'wire',
  executable('test-wire', 'test-wire.c', dependencies: debuggee_dep),
  suite: 'protocol',
  protocol: 'tap',
)
test('schema', find_program('test_schema.py'), suite: 'protocol')
