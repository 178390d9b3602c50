executable('bench-expressions', 'bench-expressions.c', dependencies: debuggee_dep)
executable('bench-rewind', 'bench-rewind.c', dependencies: debuggee_dep)
executable('bench-history', 'bench-history.c', dependencies: debuggee_dep)

if get_option('window')
  executable('window-probe', 'window-probe.c', application_sources, dependencies: [program_dep, question_dep, ui_dep])
  executable('empty-window', 'peers/empty-window.c', dependencies: dependency('gtk4'))
endif
