engine_sources += files('calls.c', 'lines.c', 'statements.c', 'values.c')
