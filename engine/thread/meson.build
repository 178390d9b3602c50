engine_sources += files('coroutine.c', 'monitor.c', 'scheduler.c')
