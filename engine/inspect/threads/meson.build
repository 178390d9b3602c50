engine_sources += files('lanes.c', 'locks.c', 'native.c', 'safepoint.c', 'stack.c', 'threads.c')
