<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- Other programs name their files *.save too, so a save is known by how it begins. -->
  <mime-type type="application/x-hexreel-save">
    <comment>Hexreel saved game</comment>
    <icon name="hexreel"/>
    <magic priority="80">
      <match type="string" offset="0" value="{&quot;hexreel_save&quot;:"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-hexreel-letter">
    <comment>Hexreel letter</comment>
    <icon name="hexreel"/>
    <glob pattern="*.hexletter"/>
  </mime-type>
</mime-info>
