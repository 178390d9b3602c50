engine_sources += files(
  'accesses.c',
  'clocks.c',
  'final_fields.c',
  'journal.c',
  'library_rules.c',
  'memory_model.c',
  'races.c',
  'shadow.c',
  'stale_reads.c',
  'synchronization.c',
  'variable.c',
)
