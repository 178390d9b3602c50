ui_sources += files('archive.c', 'details.c', 'inspector.c', 'methods.c', 'table.c')
