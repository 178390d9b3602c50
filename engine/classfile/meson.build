# Class files need nothing of the machine, so the window and the commands link them too.
classfile_deps = [glib, dependency('minizip')]
classfile_sources = files(
  'classfile.c',
  'descriptor.c',
  'disassembly.c',
  'flow.c',
  'instruction.c',
  'jar.c',
  'legality.c',
  'monitor_pairing.c',
  'opcodes.c',
  'outline.c',
  'parse_attributes.c',
  'parse_constants.c',
  'parser.c',
  'stack_map.c',
  'subroutines.c',
  'symbol.c',
)
classfile_dep = declare_dependency(
  link_with: static_library(
    'classfile',
    classfile_sources,
    include_directories: top_include,
    dependencies: classfile_deps,
  ),
  include_directories: top_include,
  dependencies: classfile_deps,
)
engine_deps += classfile_dep
