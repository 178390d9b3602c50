ui_sources += files('classes.c', 'heap.c', 'overview.c', 'thread.c')
