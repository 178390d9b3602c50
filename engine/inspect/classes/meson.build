engine_sources += files('classes.c', 'loaders.c', 'members.c', 'pools.c')
