engine_sources += files(
  'actions.c',
  'checkpoints.c',
  'conditions.c',
  'forks.c',
  'goal.c',
  'guards.c',
  'marks.c',
  'position.c',
  'library_spans.c',
  'agent.c',
  'implicit_breakpoints.c',
  'tracer.c',
  'writes.c',
)
subdir('tracers')
