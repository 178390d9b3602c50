test(
  'web',
  find_program('with-tools'),
  args: ['node', '--test-reporter=tap', files('test-pages.mjs')],
  depends: product,
  env: {'JVMSCOPE_BUILD': meson.project_build_root()},
  suite: 'ui',
  protocol: 'tap',
  timeout: 900,
)
