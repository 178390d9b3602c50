json_glib = dependency('json-glib-1.0')

subdir('project')
subdir('program')
subdir('builder/test-runner')

program_deps = [session_dep, classfile_dep, gio, dependency('minizip')]
program_library = static_library(
  'program',
  project_sources,
  program_sources,
  'builder/build.c',
  'builder/by_name.c',
  'builder/class_path.c',
  'builder/classes.c',
  'builder/compiling.c',
  'builder/entry_point.c',
  'builder/expression_program.c',
  'builder/expressions.c',
  'builder/folders.c',
  'builder/junit.c',
  'builder/launching.c',
  'builder/lesson.c',
  'builder/library.c',
  'builder/pack.c',
  'builder/processors.c',
  'builder/source_lookup.c',
  'builder/sources.c',
  'commands/common.c',
  'commands/messages.c',
  'lesson/lesson.c',
  'lesson/load.c',
  'lesson/rules.c',
  'lesson/run_folder.c',
  'lesson/save.c',
  'lesson/scope.c',
  'lesson/subject.c',
  'lesson/subject_syntax.c',
  '../ui/words/terminal.c', # for subject.c, also in a build without the window
  c_args: place_args,
  dependencies: program_deps,
)
program_dep = declare_dependency(link_with: program_library, dependencies: program_deps)

jvmscope_session = executable(
  'jvmscope-session',
  'session-main.c',
  'commands/explore.c',
  'commands/json.c',
  'commands/recorded.c',
  'commands/state.c',
  'commands/trace.c',
  dependencies: [program_dep, json_glib],
  install: true,
  install_dir: libexec_dir,
)

jvmscope = executable(
  'jvmscope',
  'main.c',
  'commands/class.c',
  'commands/help.c',
  'commands/run.c',
  dependencies: program_dep,
  link_depends: jvmscope_session, # so that building one builds both
  install: true,
)

if get_option('window')
  subdir('questions')
  subdir('web')
  subdir('desktop')
  application_sources += files('bundle.c')
  jvmscope_window = executable(
    'jvmscope-window',
    'window-main.c',
    application_sources,
    dependencies: [program_dep, question_dep, ui_dep],
    install: true,
    install_dir: libexec_dir,
  )
endif
