foreach name : ['compiler']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: test_support_dep),
    suite: 'app',
    protocol: 'tap',
    timeout: 300,
  )
endforeach
