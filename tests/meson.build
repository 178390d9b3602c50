subdir('support')
subdir('interpreter')
subdir('natives')
subdir('timeline')
subdir('jit')
subdir('classfile')
subdir('heap')
subdir('outside')
subdir('app')
subdir('cases')
if get_option('window')
  subdir('ui')
  subdir('faults')
endif
if cc.get_id() == 'clang'
  subdir('fuzz')
endif
subdir('benchmarks')

test('floors', find_program('test_floors.py'), protocol: 'tap')
