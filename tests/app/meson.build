foreach name : ['compiler', 'program', 'sources', 'snippets', 'outline', 'projects', 'libraries', 'launching', 'lesson-format', 'lesson-replay', 'commands', 'explore', 'expressions', 'jdi']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'opening.c', dependencies: [debuggee_dep, json_glib]),
    depends: product,
    suite: 'app',
    protocol: 'tap',
    timeout: 300,
  )
endforeach

if get_option('window')
  test(
    'lessons',
    executable('test-lessons', 'test-lessons.c', 'legibility.c', dependencies: [debuggee_dep, question_dep, ui_dep]),
    args: '--keep-going',
    depends: product,
    suite: ['app', 'slow'],
    protocol: 'tap',
    timeout: 600,
  )

  test(
    'questions',
    executable('test-questions', 'test-questions.c', dependencies: [debuggee_dep, question_dep, json_glib]),
    depends: product,
    suite: 'app',
    protocol: 'tap',
    timeout: 300,
  )

  test(
    'install',
    find_program('test-install'),
    args: meson.project_build_root(),
    depends: product,
    suite: 'app',
    protocol: 'tap',
    timeout: 300,
  )
endif
