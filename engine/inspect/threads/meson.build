engine_sources += files('lanes.c', 'locks.c', 'native.c', 'stack.c', 'threads.c')
