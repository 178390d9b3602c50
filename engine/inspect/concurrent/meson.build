engine_sources += files('atomics.c', 'concurrent.c', 'pools.c', 'queues.c', 'search.c', 'synchronizers.c')
