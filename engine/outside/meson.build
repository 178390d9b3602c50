engine_sources += files(
  'clock.c',
  'console.c',
  'door.c',
  'log.c',
  'memory.c',
  'signals.c',
  'waiting.c',
)
