# The folder of each page adds its files to this list.
ui_sources = files(
  'export.c',
  'layout/layered.c',
  'layout/network.c',
  'layout/packing.c',
  'layout/router.c',
  'layout/tree.c',
  'pages/filling.c',
  'pages/flights.c',
  'pages/listing.c',
  'pages/frames/slots.c',
  'pages/header/header.c',
  'pages/header/reference.c',
  'pages/header/word.c',
  'pages/magnification.c',
  'pages/page.c',
  'pages/panes.c',
  'pages/sentence.c',
  'pages/timeline.c',
  'pages/tools_pane.c',
  'pages/values.c',
  'scene/draw.c',
  'scene/motion.c',
  'scene/overlay.c',
  'scene/palette.c',
  'scene/parts.c',
  'scene/picture.c',
  'scene/scene.c',
  'scene/text.c',
  'scene/tiles.c',
  'scene/viewport.c',
  'slide.c',
  'view/changes.c',
  'view/effect.c',
  'view/items.c',
  'view/links.c',
  'view/scrolling.c',
  'view/selection.c',
  'view/selectors.c',
  'view/trace_table.c',
  'view/view.c',
  'words/bytecodes.c',
  'words/events.c',
  'words/log_terms.c',
  'words/names.c',
  'words/outcomes.c',
  'words/statements.c',
  'words/template.c',
  'words/terminal.c',
)

subdir('pages/graph')
subdir('pages/objects')
subdir('pages/overview')
subdir('pages/loaders')
subdir('pages/methods')
subdir('pages/heap')
subdir('pages/concurrent')
subdir('pages/threads')
subdir('pages/jit')

# Pictures are made without GTK, so that commands and tests need no display.
picture_deps = [session_dep, classfile_dep, cc.find_library('m'), dependency('pangocairo')]
picture_library = static_library('pictures', ui_sources, dependencies: picture_deps)
picture_dep = declare_dependency(link_with: picture_library, dependencies: picture_deps)

ui_deps = [
  picture_dep,
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
  dependency('gtksourceview-5'),
]
# Newer releases deprecate what Debian 12 has no replacement for.
ui_args = [
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
]
ui_library = static_library(
  'ui',
  'player/details.c',
  'player/jobs.c',
  'player/player.c',
  'widgets/tile_nodes.c',
  'widgets/access.c',
  'widgets/canvas.c',
  'widgets/chooser.c',
  'widgets/console.c',
  'widgets/document.c',
  'widgets/editor.c',
  'widgets/gallery.c',
  'widgets/inspector_window.c',
  'widgets/line_notes.c',
  'widgets/message_layout.c',
  'widgets/outcome_list.c',
  'widgets/pointed_expression.c',
  'widgets/run_margin.c',
  'widgets/search_bar.c',
  'widgets/source_text.c',
  'widgets/toast.c',
  'widgets/watch_pane.c',
  'widgets/wrapping.c',
  'window/breakpoints.c',
  'window/compare.c',
  'window/finding.c',
  'window/hover.c',
  'window/layout.c',
  'window/lesson_bar.c',
  'window/panes.c',
  'window/line_history.c',
  'window/pictures.c',
  'window/presenting.c',
  'window/race_notice.c',
  'window/setup.c',
  'window/source_menu.c',
  'window/toolbars/loaders.c',
  'window/toolbars/methods.c',
  'window/tools.c',
  'window/transport.c',
  'window/values_pane.c',
  'window/watches.c',
  'window/window.c',
  c_args: ui_args,
  dependencies: ui_deps,
)
ui_dep = declare_dependency(
  link_with: ui_library,
  link_whole: resource_library,
  compile_args: ui_args,
  dependencies: ui_deps,
)
