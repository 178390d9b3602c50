engine_sources += files(
  'link_ahead.c',
  'outcome.c',
  'places.c',
  'policy.c',
  'server.c',
  'strategy.c',
)
