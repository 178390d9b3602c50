engine_sources += files('calls.c', 'lines.c', 'races.c', 'statements.c', 'values.c')
