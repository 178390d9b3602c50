foreach name : ['threads', 'headers', 'concurrent']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: debuggee_dep),
    depends: product,
    suite: 'thread',
    protocol: 'tap',
    timeout: 300,
  )
endforeach
