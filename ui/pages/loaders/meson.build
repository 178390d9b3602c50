ui_sources += files('card.c', 'life.c', 'loaders.c', 'passages.c', 'sentences.c', 'tree.c')
