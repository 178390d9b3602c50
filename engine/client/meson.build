# The protocol is shared by both ends. Only front ends link the session, and with it GIO.
protocol_sources = files('launch.c', 'record.c', 'wire.c')
engine_sources += protocol_sources

client_deps = [glib, dependency('gio-unix-2.0'), classfile_dep]
client_library = static_library(
  'client',
  protocol_sources,
  'breakpoints.c',
  'chores.c',
  'chronicle.c',
  'console.c',
  'deeds.c',
  'excerpt.c',
  'exchange.c',
  'failure.c',
  'folds.c',
  'history.c',
  'jumps.c',
  'moves.c',
  'navigator.c',
  'notes.c',
  'process.c',
  'request.c',
  'run.c',
  'script.c',
  'search.c',
  'session.c',
  'streams.c',
  'trail.c',
  'travel.c',
  include_directories: top_include,
  dependencies: client_deps,
)
client_dep = declare_dependency(
  link_with: client_library,
  include_directories: top_include,
  dependencies: client_deps,
)
