# Both ends are built from these.
protocol_sources = files('launch.c', 'record.c', 'request.c', 'wire.c')
engine_sources += protocol_sources
