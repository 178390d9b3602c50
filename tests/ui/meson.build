subdir('pages')
subdir('scene')
subdir('widgets')
subdir('words')

foreach name : ['history']
  test(
    name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      'stepper.c',
      dependencies: [debuggee_dep, ui_dep],
    ),
    depends: [engine, compile_helper],
    suite: 'ui',
    protocol: 'tap',
    timeout: 300,
  )
endforeach

test(
  'back-row',
  executable(
    'test-back-row',
    'test-back-row.c',
    'stepper.c',
    '../app/legibility.c',
    dependencies: [debuggee_dep, ui_dep],
  ),
  depends: [engine, compile_helper],
  suite: 'ui',
  protocol: 'tap',
  timeout: 300,
)

foreach name : ['access', 'back_row', 'debugging', 'editing', 'explore', 'bundle', 'launching', 'memory', 'objects', 'questions', 'random', 'tools', 'trace_table', 'translation', 'web_export', 'window']
  test(
    name,
    find_program('test_@0@.py'.format(name)),
    depends: product,
    env: {'JVMSCOPE_BUILD': meson.project_build_root()},
    suite: 'ui',
    protocol: 'tap',
    timeout: 900,
  )
endforeach
