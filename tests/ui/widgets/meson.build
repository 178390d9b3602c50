foreach name : ['tile-nodes']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), '../stepper.c', dependencies: [debuggee_dep, ui_dep]),
    depends: [engine, compile_helper],
    suite: 'ui',
    protocol: 'tap',
    timeout: 300,
  )
endforeach
