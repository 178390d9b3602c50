engine_sources += files(
  'callee.c',
  'checks.c',
  'code.c',
  'compile_commands.c',
  'frame_monitors.c',
  'invoke.c',
  'profile.c',
  'quicken.c',
  'run.c',
  'speed.c',
  'spin_loops.c',
  'step.c',
  'translate.c',
  'translate_bytecodes.c',
  'unwind.c',
)

# Each op jumps to the next by a tail call, which only an optimised build without sanitizers is
# sure to make. Without it the C stack would grow with every bytecode.
op_c_args = engine_c_args + ['-O2', '-fno-sanitize=all', '-fno-stack-protector']
op_c_args += cc.get_supported_arguments(
  '-fcf-protection=none',
  '-fno-tree-vectorize',
  '-fomit-frame-pointer',
)
engine_libraries += static_library(
  'ops',
  files(
    'ops_branch.c',
    'ops_call.c',
    'ops_math.c',
    'ops_object.c',
    'ops_observe.c',
    'ops_profile.c',
  ),
  c_args: op_c_args,
  include_directories: top_include,
  dependencies: glib,
)
