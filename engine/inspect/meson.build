engine_sources += files(
  'code.c',
  'contents.c',
  'events.c',
  'frames.c',
  'graph.c',
  'loader_tree.c',
  'objects.c',
  'overview.c',
  'recent.c',
  'survey.c',
  'topics.c',
  'values.c',
)
subdir('threads')
subdir('classes')
subdir('heap')
subdir('jit')
