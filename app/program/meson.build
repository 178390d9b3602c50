compile_helper = jar(
  'compile-helper',
  'CompileHelper.java',
  'expression/ClassFile.java',
  'expression/Classes.java',
  'expression/ExpressionCompiler.java',
  'expression/Qualifier.java',
  'expression/Scope.java',
  'expression/Signature.java',
  java_args: ['--release', '17', '-XDstringConcat=inline'],
  install: true,
  install_dir: data_dir,
)

place_args = []
foreach name, place : {
  'BUILD_ROOT': meson.project_build_root(),
  'SOURCE_ROOT': meson.project_source_root(),
  'BIN_DIR': get_option('bindir'),
  'LIBEXEC_DIR': libexec_dir,
  'DATA_DIR': data_dir,
  'LOCALE_DIR': get_option('localedir'),
  'SCHEMA_DIR': get_option('datadir') / 'glib-2.0' / 'schemas',
}
  place_args += '-D@0@="@1@"'.format(name, place)
endforeach

program_sources = files(
  'archive.c',
  'cache.c',
  'cancellation.c',
  'compiler.c',
  'compile_task.c',
  'encoding.c',
  'encoding_choices.c',
  'error.c',
  'expression_compiler.c',
  'folder.c',
  'helper.c',
  'jdk.c',
  'json_text.c',
  'lexer.c',
  'compile_cache.c',
  'source_index.c',
  'options.c',
  'outline.c',
  'paths.c',
  'program.c',
  'replace.c',
  'safe_options.c',
  'snippet.c',
  'source.c',
  'stamp.c',
  'vm_args.c',
)
