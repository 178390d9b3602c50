engine_sources += files(
  'clock.c',
  'console.c',
  'descriptors.c',
  'inputs.c',
  'input_log.c',
  'memory.c',
  'signals.c',
  'waiting.c',
)
