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
  # In their thorough form the variants take longer than all else, so parts of them run side by side.
  parts = group == 'variants' ? 6 : 1
  foreach part : range(1, parts + 1)
    test(
      parts == 1 ? group : '@0@-@1@'.format(group, part),
      test_cases,
      args: ['--keep-going', '-r', '/' + group, '--part=@0@/@1@'.format(part, parts)],
      depends: product,
      suite: ['cases'] + suites,
      protocol: 'tap',
      timeout: 600,
    )
  endforeach
endforeach
