# junit4-api declares the little of JUnit 4 that the runner uses, so that building needs no JUnit.
# It stays out of the jar: the program's own JUnit is the one that runs.
test_runner = jar(
  'test-runner',
  'jvmscope/JUnit4.java',
  'jvmscope/Jupiter.java',
  'jvmscope/Report.java',
  'jvmscope/TestRunner.java',
  include_directories: 'junit4-api',
  java_args: ['--release', '17', '-XDstringConcat=inline', '-implicit:none'],
  install: true,
  install_dir: data_dir,
)
