<!-- Drops are thrown up, and fall until they reach their top speed. -->
<bulletml>
  <action label="top"><repeat><times>200</times><action>
    <repeat><times>2</times><action>
      <fire><direction type="absolute">$rand*60-20</direction><speed>2+$rand</speed><bullet><action>
        <accel><horizontal>$rand-0.3</horizontal><vertical>5</vertical><term>120+$rand*60</term></accel>
      </action></bullet></fire>
    </action></repeat>
    <wait>3</wait>
  </action></repeat></action>
</bulletml>
