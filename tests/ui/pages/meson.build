foreach name : ['class-pages', 'heap-page', 'jit-page', 'threads-page']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'pages.c', dependencies: [debuggee_dep, ui_dep]),
    depends: engine,
    suite: 'ui',
    protocol: 'tap',
    timeout: 600,
  )
endforeach

foreach name : ['object-graph', 'object-pictures']
  test(
    name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      '../stepper.c',
      '../../app/legibility.c',
      dependencies: [test_support_dep, ui_dep],
    ),
    depends: [engine, compile_helper],
    suite: 'ui',
    protocol: 'tap',
    timeout: 600,
  )
endforeach

foreach name : ['damaged-replies', 'overview-page']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), '../stepper.c', dependencies: [debuggee_dep, ui_dep]),
    depends: [engine, compile_helper],
    suite: 'ui',
    protocol: 'tap',
    timeout: 300,
  )
endforeach
