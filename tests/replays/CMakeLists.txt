salvo_test(replays shooter_rules horde_rules flappy_rules snake_rules)
target_compile_definitions(test-replays PRIVATE SALVO_REPLAYS="${CMAKE_CURRENT_SOURCE_DIR}")

# Records the replays in this folder again, after a change that is meant to make a game play differently.
if(TARGET salvo)
  set(play $<TARGET_FILE:salvo> play --headless --autoplay --seed 1)
  set(every_card --set stage.boss_at=0 --set player.invulnerable=true)
  foreach(card 0.phases.0 0.phases.1 0.phases.2 0.phases.3 1.phases.0 1.phases.1 1.phases.2 1.phases.3 1.phases.4)
    list(APPEND every_card --set stage.bosses.${card}.seconds=3.5)
  endforeach()
  add_custom_target(record-replays
    COMMAND ${play} shooter --ticks 1200 --record shooter.jsonl
    COMMAND ${play} shooter --players 2 --press 500:leave@2 --press 600:join@2 --ticks 1200 --record shooter_coop.jsonl
    COMMAND ${play} shooter ${every_card} --ticks 3000 --record shooter_cards.jsonl
    COMMAND ${play} horde --ticks 1200 --record horde.jsonl
    COMMAND ${play} horde --players 2 --choose first=sage --press 700:leave@2 --press 800:join@2 --ticks 1200
            --record horde_coop.jsonl
    COMMAND ${play} horde --preset dungeon --ticks 1200 --record dungeon.jsonl
    COMMAND ${play} flappy --ticks 1200 --record flappy.jsonl
    COMMAND ${play} snake --ticks 1200 --record snake.jsonl
    COMMAND ${play} shooter --preset storm --ticks 180 --record storm.jsonl
    COMMAND ${play} horde --preset swarm --ticks 60 --record swarm.jsonl
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS salvo)
endif()
