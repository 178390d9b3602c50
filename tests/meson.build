subdir('support')
subdir('engine')
subdir('app')
subdir('cases')
if get_option('window')
  subdir('ui')
  subdir('faults')
  subdir('web')
endif
if cc.get_id() == 'clang'
  subdir('fuzz')
endif
subdir('benchmarks')

test('layers', find_program('test_layers.py'), protocol: 'tap')
test('manual', find_program('test_manual.py'))
