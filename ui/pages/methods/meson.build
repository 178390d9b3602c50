ui_sources += files('details.c', 'inspector.c', 'inspector_window.c', 'methods.c', 'table.c')
