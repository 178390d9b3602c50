engine_sources += files(
  'code.c',
  'contents.c',
  'events.c',
  'frames.c',
  'graph.c',
  'loader_tree.c',
  'objects.c',
  'overview.c',
  'reach.c',
  'recent.c',
  'topics.c',
  'values.c',
)
subdir('threads')
subdir('classes')
subdir('heap')
