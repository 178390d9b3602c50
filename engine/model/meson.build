model_sources = files(
  'class.c',
  'coroutine.c',
  'event.c',
  'fields.c',
  'flags.c',
  'loader.c',
  'host_thread.c',
  'machine.c',
  'object.c',
  'options.c',
  'reference_encoding.c',
  'roots.c',
  'text.c',
  'thread.c',
  'xlog.c',
  'xlog_output.c',
)
engine_sources += model_sources
