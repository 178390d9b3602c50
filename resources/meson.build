gnome = import('gnome')
i18n = import('i18n')
application_id = 'org.jvmscope.Jvmscope'
shared_data = get_option('datadir')

resource_library = static_library(
  'resources',
  gnome.compile_resources('resources', 'jvmscope.gresource.xml', c_name: 'jvmscope'),
  dependencies: gio,
)

# The compiled schema lets the window run from the build folder.
compiled_schemas = gnome.compile_schemas(
  build_by_default: true,
  depend_files: application_id + '.gschema.xml',
)
install_data(application_id + '.gschema.xml', install_dir: shared_data / 'glib-2.0/schemas')
install_subdir('styles', install_dir: data_dir)
install_data(application_id + '.mime.xml', install_dir: shared_data / 'mime/packages')
install_data(
  'icons' / application_id + '.svg',
  install_dir: shared_data / 'icons/hicolor/scalable/apps',
)

desktop_file = i18n.merge_file(
  input: application_id + '.desktop.in',
  output: application_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: shared_data / 'applications',
)
metainfo_file = i18n.merge_file(
  input: application_id + '.metainfo.xml.in',
  output: application_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: shared_data / 'metainfo',
)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
