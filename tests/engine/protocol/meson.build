test(
  'wire',
  executable('test-wire', 'test-wire.c', dependencies: trip_dep),
  suite: 'protocol',
  protocol: 'tap',
)
test('schema', find_program('test_schema.py'), suite: 'protocol')
