foreach name : ['compiler', 'program', 'lesson-format']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: test_support_dep),
    suite: 'app',
    protocol: 'tap',
    timeout: 300,
  )
endforeach

test_commands = executable('test-commands', 'test-commands.c', dependencies: [test_support_dep, json_glib])
test_jdi = executable('test-jdi', 'test-jdi.c', dependencies: test_support_dep)
test_lessons = executable('test-lessons', 'test-lessons.c', 'claims.c', dependencies: test_support_dep)
