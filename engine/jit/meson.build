engine_sources += files(
  'cache.c',
  'compiler.c',
  'escape.c',
  'ir/blocks.c',
  'ir/check.c',
  'ir/ir.c',
  'ir/print.c',
  'jit.c',
  'log.c',
  'parser/calls.c',
  'parser/control.c',
  'parser/handles.c',
  'parser/natives.c',
  'parser/paths.c',
  'parser/regions.c',
  'parser/values.c',
  'passes/dead.c',
  'passes/empty.c',
  'passes/folding.c',
  'passes/hoisting.c',
  'passes/loops.c',
  'passes/numbering.c',
  'passes/phis.c',
  'passes/ranges.c',
  'passes/scalars.c',
  'passes/threading.c',
  'passes/unrolling.c',
  'registers.c',
  'steps.c',
  'x86/arithmetic.c',
  'x86/assembler.c',
  'x86/calls.c',
  'x86/generator.c',
  'x86/moves.c',
  'x86/objects.c',
)
engine_deps += cc.find_library('Zydis')
# Machine code names the engine's variables by 32-bit addresses.
engine_link_args += '-no-pie'

# These are ops, so they too must end in tail calls.
engine_libraries += static_library(
  'exits',
  'exits.c',
  c_args: op_c_args,
  include_directories: top_include,
  dependencies: glib,
)
