ui_sources += files('column.c', 'lanes.c', 'locks.c', 'native.c', 'sentences.c', 'threads.c')
