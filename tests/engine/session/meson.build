foreach name : ['moves', 'state', 'session', 'idle-work', 'rewind']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: debuggee_dep),
    depends: engine,
    suite: 'session',
    protocol: 'tap',
    timeout: 3600,
  )
endforeach
