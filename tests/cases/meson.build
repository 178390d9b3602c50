test_cases = executable('test-cases', 'test-cases.c', dependencies: debuggee_dep)

# The sanitizer build leaves out the suite "slow".
foreach group, suites : {
  'programs': [],
  'stress': [],
  'variants': ['slow'],
  'recorded': ['slow'],
  'students': ['slow'],
  'third-party': ['slow'],
}
  test(
    group,
    test_cases,
    args: ['--keep-going', '-r', '/' + group],
    depends: product,
    suite: ['cases'] + suites,
    protocol: 'tap',
    timeout: 600,
  )
endforeach
