engine_sources += files(
  'commands.c',
  'counters.c',
  'heap_texts.c',
  'jstat.c',
  'loader_texts.c',
  'printer.c',
  'thread_dump.c',
  'vm_texts.c',
)
