protocol_sources += files(
  'attach_listener.c',
  'attach_request.c',
  'cleanup.c',
  'counters_file.c',
  'endpoint.c',
)
