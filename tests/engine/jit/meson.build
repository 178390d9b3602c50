foreach name, sources : {'demonstrations': [], 'random': ['generator.c']}
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), sources, dependencies: debuggee_dep),
    depends: product,
    suite: 'jit',
    protocol: 'tap',
    timeout: 900,
  )
endforeach
