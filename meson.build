project(
  'jvmscope',
  'c',
  version: '0.1.0',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
# Callbacks and native methods have fixed signatures, so unused parameters are the rule.
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="jvmscope"',
  '-DJVMSCOPE_VERSION="@0@"'.format(meson.project_version()),
  '-Wno-unused-parameter',
  language: 'c',
)

# Newer Mesons have javac check the Javadoc, so every build does, but for members that have none.
add_languages('java', native: false)
add_project_arguments('-Xdoclint:all,-missing', language: 'java')

# Every include names its folder from the top: "engine/heap/heap.h".
top_include = include_directories('.')
glib = dependency('glib-2.0', version: '>= 2.74')
gio = dependency('gio-2.0')
libexec_dir = get_option('libexecdir') / 'jvmscope'
data_dir = get_option('datadir') / 'jvmscope'

subdir('engine')
if get_option('window')
  subdir('resources')
  subdir('ui')
endif
subdir('app')
subdir('po')

# What a user needs, without the tests.
product = [jvmscope, engine, compile_helper, test_runner, translations]
if get_option('window')
  product += [jvmscope_window, compiled_schemas, desktop_file, metainfo_file]
endif
alias_target('product', product)

subdir('tests')

install_subdir('examples', install_dir: data_dir)
install_man('docs/jvmscope.1')
