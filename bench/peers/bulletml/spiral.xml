<!-- Three arms of bullets that fly straight. -->
<bulletml>
  <action label="top"><repeat><times>300</times><action>
    <fire><direction type="sequence">127</direction><speed>1+$rank</speed><bullet/></fire>
    <repeat><times>2</times><action>
      <fire><direction type="sequence">120</direction><speed type="sequence">0</speed><bullet/></fire>
    </action></repeat>
    <wait>2</wait>
  </action></repeat></action>
</bulletml>
