engine_sources += files('lanes.c', 'memory.c', 'races.c')
