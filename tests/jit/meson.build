foreach name, sources : {'demonstrations': [], 'random': ['generator.c']}
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), sources, dependencies: trip_dep),
    depends: product,
    suite: 'jit',
    protocol: 'tap',
    timeout: 900,
  )
endforeach

if get_option('window')
  test(
    'jit-page',
    executable('test-page', 'test-page.c', '../classfile/pages.c', dependencies: [trip_dep, ui_dep]),
    depends: engine,
    suite: 'jit',
    protocol: 'tap',
    timeout: 300,
  )
endif
