<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="dungeon" tilewidth="48" tileheight="48" tilecount="18" columns="6">
 <image source="tiles.png" width="288" height="144"/>
 <tile id="4">
  <properties><property name="cost" type="int" value="8"/></properties>
  <animation><frame tileid="4" duration="300"/><frame tileid="5" duration="300"/><frame tileid="6" duration="300"/></animation>
 </tile>
 <tile id="7"><animation><frame tileid="7" duration="130"/><frame tileid="8" duration="130"/><frame tileid="9" duration="130"/></animation></tile>
 <tile id="16" type="door_shut"/>
 <tile id="17" type="door_open"/>
</tileset>
