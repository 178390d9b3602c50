engine_sources += files(
  'arrays.c',
  'binding.c',
  'blocking.c',
  'call.c',
  'dynamic_symbol.c',
  'effects.c',
  'exports.c',
  'files.c',
  'libraries.c',
  'lookups.c',
  'marshalling.c',
  'members.c',
  'objects.c',
  'offload.c',
  'references.c',
  'table.c',
  'vm.c',
)

# The executable is libjvm.so to the JDK's libraries. It exports nothing else of its own, or its
# names would take the place of those in a user's library.
engine_link_args += [
  '-Wl,-soname,libjvm.so',
  '-Wl,--version-script,' + meson.current_source_dir() / 'exports.map',
  '-Wl,--undefined=JVM_NativePath,--undefined=read,--undefined=msync,--undefined=getaddrinfo',
  '-Wl,--export-dynamic-symbol=JVM_*,--export-dynamic-symbol=JNI_*,--export-dynamic-symbol=jio_*',
]
# gold gives an executable no soname, and takes no patterns for what it exports.
if cc.get_linker_id() == 'ld.gold'
  engine_link_args += '-fuse-ld=bfd'
endif
