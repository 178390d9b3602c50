ui_sources += files(
  'happens_before.c',
  'memory_tab.c',
  'races.c',
  'sentences.c',
  'variables.c',
  'working_memory.c',
)
