ui_sources += files('code.c', 'counters.c', 'flow.c', 'jit.c', 'sentences.c', 'tiers.c')
