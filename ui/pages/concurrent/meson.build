ui_sources += files('atomic.c', 'lines.c', 'pool.c', 'queue.c', 'sentences.c', 'synchronizer.c')
