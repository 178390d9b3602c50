question_deps = [program_dep, picture_dep]
question_library = static_library(
  'questions',
  'answer.c',
  'offers.c',
  'prediction.c',
  'vocabulary.c',
  dependencies: question_deps,
)
question_dep = declare_dependency(link_with: question_library, dependencies: question_deps)
