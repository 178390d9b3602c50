foreach name : ['class-pages', 'heap-page', 'jit-page', 'threads-page']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'pages.c', dependencies: [trip_dep, ui_dep]),
    depends: engine,
    suite: 'ui',
    protocol: 'tap',
    timeout: 600,
  )
endforeach
