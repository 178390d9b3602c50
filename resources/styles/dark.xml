<?xml version="1.0" encoding="UTF-8"?>
<!-- Adwaita's violet literals cannot be read on the line that just ran. -->
<style-scheme id="jvmscope-dark" name="jvmscope" parent-scheme="Adwaita-dark" version="1.0">
  <color name="literal" value="#d9c2ff"/>
  <style name="def:base-n-integer" foreground="literal"/>
  <style name="def:boolean" foreground="literal"/>
  <style name="def:character" foreground="literal"/>
  <style name="def:comment" foreground="#b0afb4"/>
  <style name="def:constant" foreground="literal"/>
  <style name="def:decimal" foreground="literal"/>
  <style name="def:floating-point" foreground="literal"/>
  <style name="def:number" foreground="literal"/>
  <style name="def:special-constant" foreground="literal"/>
</style-scheme>
