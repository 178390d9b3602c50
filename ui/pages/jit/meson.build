ui_sources += files(
  'code.c',
  'counters.c',
  'flow.c',
  'inlining.c',
  'jit.c',
  'listing.c',
  'passes.c',
  'sentences.c',
  'speed.c',
  'tiers.c',
)
