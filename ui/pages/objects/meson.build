ui_sources += files('objects.c', 'variables.c')
