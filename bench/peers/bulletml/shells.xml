<!-- A few shells brake, and burst into rings of bullets that fly straight. -->
<bulletml>
  <action label="top"><repeat><times>60</times><action>
    <fire><direction>$rand*140-70</direction><speed>2+$rand*2</speed><bulletRef label="shell"/></fire>
    <wait>8+$rand*4</wait>
  </action></repeat></action>
  <bullet label="shell"><action>
    <changeSpeed><speed>0</speed><term>45</term></changeSpeed>
    <wait>40+$rand*20</wait>
    <repeat><times>8+$rank*8</times><action>
      <fire><direction type="sequence">22.5</direction><speed>1+$rand/2</speed><bullet/></fire>
    </action></repeat>
    <vanish/>
  </action></bullet>
</bulletml>
