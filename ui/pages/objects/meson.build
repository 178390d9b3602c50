ui_sources += files('call_tree.c', 'objects.c', 'variables.c')
