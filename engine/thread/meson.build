engine_sources += files(
  'activity.c',
  'locks.c',
  'monitor.c',
  'object_header.c',
  'safepoint.c',
  'scheduler.c',
  'stack_lock.c',
)
