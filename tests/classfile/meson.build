foreach name : ['classfile']
  test(
    name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      dependencies: [test_support_dep, classfile_dep],
    ),
    suite: 'classfile',
    protocol: 'tap',
    timeout: 300,
  )
endforeach
