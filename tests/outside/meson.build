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

if get_option('window')
  test(
    'threads-page',
    executable('test-page', 'test-page.c', '../classfile/pages.c', dependencies: [trip_dep, ui_dep]),
    depends: engine,
    suite: 'outside',
    protocol: 'tap',
    timeout: 300,
  )
endif
