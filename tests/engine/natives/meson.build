foreach name, dependencies : {'natives': [], 'flags': [], 'xlog': [], 'coverage': [engine_dep]}
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [test_support_dep] + dependencies),
    suite: 'natives',
    protocol: 'tap',
    timeout: 600,
  )
endforeach
