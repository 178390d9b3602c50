<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/jvmscope/Jvmscope">
    <file>style.css</file>
    <file alias="breakpoint.ui">templates/breakpoint.ui</file>
    <file alias="compare-side.ui">templates/compare-side.ui</file>
    <file alias="compare.ui">templates/compare.ui</file>
    <file alias="console.ui">templates/console.ui</file>
    <file alias="editor.ui">templates/editor.ui</file>
    <file alias="entry-chooser.ui">templates/entry-chooser.ui</file>
    <file alias="encoding.ui">templates/encoding.ui</file>
    <file alias="explore-pane.ui">templates/explore-pane.ui</file>
    <file alias="gallery.ui">templates/gallery.ui</file>
    <file alias="lesson-card.ui">templates/lesson-card.ui</file>
    <file alias="preferences.ui">templates/preferences.ui</file>
    <file alias="progress.ui">templates/progress.ui</file>
    <file alias="run-options.ui">templates/run-options.ui</file>
    <file alias="search-bar.ui">templates/search-bar.ui</file>
    <file alias="stop.ui">templates/stop.ui</file>
    <file alias="values-pane.ui">templates/values-pane.ui</file>
    <file alias="window.ui">templates/window.ui</file>
    <file alias="gtk/help-overlay.ui">templates/gtk/help-overlay.ui</file>
  </gresource>
  <gresource prefix="/org/jvmscope/Jvmscope/icons/scalable/actions">
    <file alias="jvmscope-back-into-symbolic.svg">icons/jvmscope-back-into-symbolic.svg</file>
    <file alias="jvmscope-back-out-symbolic.svg">icons/jvmscope-back-out-symbolic.svg</file>
    <file alias="jvmscope-back-over-symbolic.svg">icons/jvmscope-back-over-symbolic.svg</file>
    <file alias="jvmscope-breakpoints-symbolic.svg">icons/jvmscope-breakpoints-symbolic.svg</file>
    <file alias="jvmscope-mark-breakpoint.svg">icons/jvmscope-mark-breakpoint.svg</file>
    <file alias="jvmscope-mark-condition.svg">icons/jvmscope-mark-condition.svg</file>
    <file alias="jvmscope-mark-next.svg">icons/jvmscope-mark-next.svg</file>
    <file alias="jvmscope-mark-problem.svg">icons/jvmscope-mark-problem.svg</file>
    <file alias="jvmscope-pause-symbolic.svg">icons/jvmscope-pause-symbolic.svg</file>
    <file alias="jvmscope-play-symbolic.svg">icons/jvmscope-play-symbolic.svg</file>
    <file alias="jvmscope-run-back-symbolic.svg">icons/jvmscope-run-back-symbolic.svg</file>
    <file alias="jvmscope-run-symbolic.svg">icons/jvmscope-run-symbolic.svg</file>
    <file alias="jvmscope-step-into-symbolic.svg">icons/jvmscope-step-into-symbolic.svg</file>
    <file alias="jvmscope-step-out-symbolic.svg">icons/jvmscope-step-out-symbolic.svg</file>
    <file alias="jvmscope-step-over-symbolic.svg">icons/jvmscope-step-over-symbolic.svg</file>
    <file alias="org.jvmscope.Jvmscope.svg">icons/org.jvmscope.Jvmscope.svg</file>
  </gresource>
</gresources>
