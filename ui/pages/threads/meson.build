ui_sources += files(
  'column.c',
  'lanes.c',
  'locks.c',
  'native.c',
  'sentences.c',
  'shared.c',
  'stack.c',
  'tabs.c',
  'threads.c',
)
