ui_sources += files('life.c', 'loaders.c', 'sentences.c', 'toolbar.c', 'tree.c')
