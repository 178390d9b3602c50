engine_sources += files('answers.c', 'overview.c')
