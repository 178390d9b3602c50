<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.jvmscope.Jvmscope" path="/org/jvmscope/Jvmscope/">
    <key name="language" type="u">
      <range min="0" max="2"/>
      <default>0</default>
      <summary>The language: 0 follows the system, 1 is English, 2 is Chinese</summary>
    </key>
    <key name="style" type="u">
      <range min="0" max="2"/>
      <default>0</default>
      <summary>The style: 0 follows the system, 1 is light, 2 is dark</summary>
    </key>
    <key name="jdk" type="s">
      <default>''</default>
      <summary>The home of the JDK to use; empty finds one</summary>
    </key>
    <key name="zoom" type="d">
      <range min="0.6" max="3.0"/>
      <default>1.0</default>
      <summary>The size of text and pictures</summary>
    </key>
    <key name="grain" type="u">
      <range min="0" max="2"/>
      <default>0</default>
      <summary>One step: 0 is a bytecode, 1 a line, 2 an event</summary>
    </key>
    <key name="speed" type="u">
      <range min="0" max="5"/>
      <default>2</default>
      <summary>The position in the list of playing speeds</summary>
    </key>
    <key name="enter-library" type="b">
      <default>false</default>
      <summary>Whether stepping enters the class library</summary>
    </key>
    <key name="show-source" type="b">
      <default>true</default>
      <summary>Whether to show the source</summary>
    </key>
    <key name="show-bytecode" type="b">
      <default>true</default>
      <summary>Whether to show the bytecode</summary>
    </key>
    <key name="show-line-counts" type="b">
      <default>false</default>
      <summary>Whether the source's margin shows how often each line has run</summary>
    </key>
    <key name="show-console" type="b">
      <default>true</default>
      <summary>Whether to show the console</summary>
    </key>
    <key name="show-console-as-tab" type="b">
      <default>false</default>
      <summary>Whether the console shares its space with the bytecode</summary>
    </key>
    <key name="show-controls" type="b">
      <default>true</default>
      <summary>Whether to show the controls</summary>
    </key>
    <key name="window-size" type="(ii)">
      <default>(1600, 900)</default>
      <summary>The width and height of the window</summary>
    </key>
    <key name="maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximised</summary>
    </key>
    <key name="panes" type="(iii)">
      <default>(0, 0, 0)</default>
      <summary>The width of the side, and the heights of source and bytecode; 0 is automatic</summary>
    </key>
    <key name="recent" type="as">
      <default>[]</default>
      <summary>The URIs of the programs opened lately, newest first</summary>
    </key>
    <key name="trusted" type="as">
      <default>[]</default>
      <summary>The URIs of the projects whose annotation processors may run</summary>
    </key>
    <key name="first-start" type="b">
      <default>true</default>
      <summary>Whether the gallery of lessons has yet to be shown</summary>
    </key>
  </schema>
</schemalist>
