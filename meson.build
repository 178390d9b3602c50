project(
  'jvmscope',
  'c',
  version: '0.1.0',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
# Callbacks and native methods have fixed signatures, so unused parameters are the rule.
add_project_arguments('-D_GNU_SOURCE', '-Wno-unused-parameter', language: 'c')

# Every include names its folder from the top: "engine/heap/heap.h".
top_include = include_directories('.')
glib = dependency('glib-2.0', version: '>= 2.74')

subdir('engine')
subdir('resources')
subdir('ui')
subdir('app')
subdir('po')
subdir('tests')
