ui_sources += files(
  'column.c',
  'concurrent_tab.c',
  'lanes.c',
  'locks.c',
  'locks_tab.c',
  'native.c',
  'safepoint_tab.c',
  'sentences.c',
  'shared.c',
  'stack.c',
  'stacks_tab.c',
  'thread_strip.c',
  'threads.c',
)
subdir('memory')
