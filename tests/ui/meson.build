# What the tests in C share is compiled once.
ui_test_dep = declare_dependency(
  link_with: static_library(
    'ui-test-support',
    'stepper.c',
    'pages/pages.c',
    '../app/legibility.c',
    dependencies: [debuggee_dep, ui_dep],
  ),
  dependencies: [debuggee_dep, ui_dep],
)

foreach folder, names : {
  '.': ['back-row', 'history'],
  'pages': [
    'class-pages',
    'damaged-replies',
    'heap-page',
    'jit-page',
    'object-graph',
    'object-pictures',
    'overview-page',
    'threads-page',
  ],
  'scene': ['viewport'],
  'widgets': ['tile-nodes'],
  'words': ['terminal', 'words'],
}
  foreach name : names
    test(
      name,
      executable('test-' + name, folder / 'test-@0@.c'.format(name), dependencies: ui_test_dep),
      depends: [engine, compile_helper],
      suite: 'ui',
      protocol: 'tap',
      timeout: 600,
    )
  endforeach
endforeach

foreach name : ['access', 'back_row', 'debugging', 'editing', 'explore', 'bundle', 'launching', 'memory', 'objects', 'questions', 'random', 'tools', 'trace_table', 'translation', 'web_export', 'window']
  test(
    name,
    find_program('test_@0@.py'.format(name)),
    depends: product,
    env: {'JVMSCOPE_BUILD': meson.project_build_root()},
    suite: 'ui',
    protocol: 'tap',
    timeout: 900,
    # It mostly waits, and its thorough form is the longest test, so it starts first.
    priority: name == 'random' ? 1 : 0,
  )
endforeach
