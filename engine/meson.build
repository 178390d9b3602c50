# The engine is one executable, jvmscope-engine. Each folder adds to these lists.
engine_sources = []
engine_libraries = []
engine_c_args = ['-fno-strict-aliasing', '-fwrapv', '-ffp-contract=off']
# Nothing here goes into a shared library, so calls and variables need no indirection.
engine_c_args += '-fPIE'
engine_link_args = []
engine_deps = [
  glib,
  dependency('zlib'),
  dependency('minizip'),
  dependency('libffi'),
  cc.find_library('m'),
  cc.find_library('dl'),
]

# The layers, lowest first.
subdir('classfile')
subdir('protocol')
subdir('model')
subdir('heap')
subdir('memory_model')
subdir('thread')
subdir('verifier')
subdir('loader')
subdir('interpreter')
subdir('jit')
subdir('record_replay')
subdir('jni')
subdir('natives')
subdir('inspect')
subdir('evaluation')
subdir('attach')
subdir('debug_agent')
subdir('explore')
# The front end's side, which is no part of the engine's executable.
subdir('session')

engine_library = static_library(
  'engine',
  engine_sources,
  c_args: engine_c_args,
  include_directories: top_include,
  dependencies: engine_deps,
)
# What it takes to link the machine into an executable, which tests do too.
engine_dep = declare_dependency(
  link_whole: [engine_library] + engine_libraries,
  link_args: engine_link_args,
  compile_args: engine_c_args,
  include_directories: top_include,
  dependencies: engine_deps,
)

engine = executable(
  'jvmscope-engine',
  'main.c',
  dependencies: engine_dep,
  install: true,
  install_dir: libexec_dir,
)
