model_sources = files(
  'class.c',
  'event.c',
  'fields.c',
  'loader.c',
  'machine.c',
  'object.c',
  'options.c',
  'roots.c',
  'text.c',
  'thread.c',
)
engine_sources += model_sources
