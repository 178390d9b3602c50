test_cases = executable('test-cases', 'test-cases.c', dependencies: test_support_dep)
