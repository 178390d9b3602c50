# These need the window: the commands include export.
foreach name : ['commands', 'host', 'saving', 'window']
  test(
    name + '-under-faults',
    find_program('test_@0@.py'.format(name)),
    depends: product,
    env: {'JVMSCOPE_BUILD': meson.project_build_root()},
    suite: 'faults',
    protocol: 'tap',
    timeout: 1800,
  )
endforeach

test(
  'selections',
  executable('test-selections', 'test-selections.c', dependencies: [test_support_dep, ui_dep]),
  depends: product,
  suite: 'faults',
  protocol: 'tap',
  timeout: 300,
)
