engine_sources += files(
  'card_table.c',
  'census.c',
  'cms.c',
  'collection_set.c',
  'counts.c',
  'details.c',
  'gc_threads.c',
  'heap.c',
  'map.c',
  'paths.c',
  'retained.c',
  'zgc.c',
)
