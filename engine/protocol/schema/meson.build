# The C is written while configuring, so that its headers are there before anything is compiled.
schema_generator = files('generate.py')
foreach name : import('fs').read('modules.txt').split()
  protocol_sources += configure_file(
    input: name + '.schema',
    output: name + '.c',
    command: [find_program('python3'), schema_generator, 'c', '@INPUT@', meson.current_build_dir()],
  )
endforeach
