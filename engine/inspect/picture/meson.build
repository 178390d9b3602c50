engine_sources += files(
  'class_names.c',
  'index_analysis.c',
  'indexes.c',
  'lambdas.c',
  'listing.c',
  'number_texts.c',
  'object.c',
  'time_texts.c',
  'traits.c',
  'value_texts.c',
)
