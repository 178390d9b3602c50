engine_sources += files(
  'actions.c',
  'conditions.c',
  'forks.c',
  'goal.c',
  'marks.c',
  'position.c',
  'timeline.c',
  'trouble.c',
  'writes.c',
)
