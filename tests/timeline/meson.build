# Other folders' tests drive sessions through trip_dep.
trip_dep = declare_dependency(
  link_with: static_library('trip', 'trip.c', dependencies: [test_support_dep, client_dep]),
  dependencies: [test_support_dep, client_dep],
)

foreach name : ['moves', 'state', 'session', 'rest', 'rewind']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: trip_dep),
    depends: engine,
    suite: 'timeline',
    protocol: 'tap',
    timeout: 3600,
  )
endforeach
