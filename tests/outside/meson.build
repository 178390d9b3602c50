foreach name : ['jni', 'blocking', 'threads']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'revisit.c', dependencies: trip_dep),
    depends: product,
    suite: 'outside',
    protocol: 'tap',
    timeout: 300,
  )
endforeach
