<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-jvmscope-lesson">
    <comment>jvmscope lesson</comment>
    <comment xml:lang="zh_CN">jvmscope 课程</comment>
    <sub-class-of type="text/plain"/>
    <icon name="org.jvmscope.Jvmscope"/>
    <glob pattern="*.jvmlesson"/>
  </mime-type>
</mime-info>
