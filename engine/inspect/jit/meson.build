engine_sources += files('explanation.c', 'jit.c')
