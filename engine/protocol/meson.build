# Both ends are built from these.
protocol_sources = files(
  'arena.c',
  'codec.c',
  'event_kinds.c',
  'flag_table.c',
  'launch.c',
  'message.c',
  'moment_text.c',
  'request.c',
  'schedule.c',
  'schema.c',
  'topics.c',
  'value.c',
  'variant.c',
  'wire.c',
  'xlog_option.c',
)
subdir('schema')
subdir('tools')
engine_sources += protocol_sources
