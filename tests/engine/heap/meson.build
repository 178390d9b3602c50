# The bare machine defines the heap's upcalls itself, so only the lowest layers are linked.
test(
  'graphs',
  executable(
    'test-graphs',
    'test-graphs.c',
    'bare-machine.c',
    objects: engine_library.extract_objects(model_sources, heap_sources),
    c_args: engine_c_args,
    dependencies: [test_support_dep, classfile_dep, session_dep],
  ),
  suite: 'heap',
  protocol: 'tap',
  timeout: 600,
)

test(
  'gc-log',
  executable('test-gc-log', 'test-gc-log.c', dependencies: debuggee_dep),
  depends: product,
  suite: 'heap',
  protocol: 'tap',
  timeout: 600,
)

test(
  'demonstrations',
  executable('test-demonstrations', 'test-demonstrations.c', dependencies: test_support_dep),
  suite: 'heap',
  protocol: 'tap',
  timeout: 600,
)

test(
  'concurrent',
  executable('test-concurrent', 'test-concurrent.c', dependencies: debuggee_dep),
  suite: 'heap',
  protocol: 'tap',
  timeout: 600,
)

test(
  'zgc',
  executable('test-zgc', 'test-zgc.c', dependencies: debuggee_dep),
  depends: product,
  suite: 'heap',
  protocol: 'tap',
  timeout: 300,
)

test(
  'gc-threads',
  executable('test-gc-threads', 'test-gc-threads.c', dependencies: debuggee_dep),
  suite: 'heap',
  protocol: 'tap',
  timeout: 600,
)
