ui_sources += files('card.c', 'life.c', 'loaders.c', 'hop_arrows.c', 'sentences.c', 'tree.c')
