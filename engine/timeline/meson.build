engine_sources += files(
  'actions.c',
  'checkpoints.c',
  'conditions.c',
  'forks.c',
  'goal.c',
  'marks.c',
  'position.c',
  'stretches.c',
  'timeline.c',
  'trouble.c',
  'writes.c',
)
