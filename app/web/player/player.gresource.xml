<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/jvmscope/web">
    <file>page.html</file>
    <file>panes.js</file>
    <file>player.html</file>
    <file>player.js</file>
    <file>pointer.js</file>
    <file>preferences.js</file>
    <file>stage.js</file>
    <file>style.css</file>
  </gresource>
</gresources>
