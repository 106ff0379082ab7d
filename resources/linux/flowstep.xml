<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-flowtrace">
    <comment>Flowstep recording</comment>
    <comment xml:lang="zh_CN">Flowstep 录制文件</comment>
    <icon name="flowstep"/>
    <magic><match type="string" offset="0" value="\x89FLOWTRACE\r\n"/></magic>
    <glob pattern="*.flowtrace"/>
  </mime-type>
</mime-info>
