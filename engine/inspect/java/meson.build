engine_sources += files('decompiler.c', 'summaries.c')
