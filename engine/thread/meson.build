engine_sources += files('activity.c', 'coroutine.c', 'locks.c', 'monitor.c', 'scheduler.c')
