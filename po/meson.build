translations = import('i18n').gettext('jvmscope', preset: 'glib')[0]
