<!-- Every bullet winds from side to side for as long as it flies. -->
<bulletml>
  <action label="top"><repeat><times>40</times><action>
    <repeat><times>5</times><action>
      <fire><direction type="sequence">73</direction><bulletRef label="serpent"><param>2+$rand*2</param></bulletRef></fire>
    </action></repeat>
    <wait>12</wait>
  </action></repeat></action>
  <bullet label="serpent"><speed>1.5</speed><action><repeat><times>999</times><action>
    <actionRef label="bend"><param>$1</param></actionRef>
    <actionRef label="bend"><param>-$1</param></actionRef>
  </action></repeat></action></bullet>
  <action label="bend">
    <changeDirection><direction type="sequence">$1</direction><term>20</term></changeDirection>
    <wait>18+$rand*4</wait>
  </action>
</bulletml>
