engine_sources += files('census.c', 'counts.c', 'details.c', 'heap.c', 'map.c', 'paths.c', 'retained.c')
