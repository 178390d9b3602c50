ui_sources += files(
  'census.c',
  'charts.c',
  'details.c',
  'heap.c',
  'labels.c',
  'legend.c',
  'memory.c',
  'objects.c',
  'panel.c',
  'phases.c',
  'sentences.c',
  'sketch.c',
)
