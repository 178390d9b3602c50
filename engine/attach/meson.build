engine_sources += files('service.c')
