
executable('bench-edit', 'bench-edit.c', dependencies: test_support_dep)
