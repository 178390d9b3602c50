engine_sources += files('activity.c', 'locks.c', 'monitor.c', 'safepoint.c', 'scheduler.c')
