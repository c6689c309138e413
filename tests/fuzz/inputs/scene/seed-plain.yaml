routes:
  beat: &beat
    plan: false
    mode: ping-pong
    loop_from: 1
    stops:
      - [0, 0, 0]
      - {at: [3, 0, 0], wait: 0.2, event: bell, value: 7, facing: 90, animation: wave}
      - {at: [3, 0, 4], hours: [22, "6:30"]}
  other: {<<: *beat, mode: loop}
animations:
  wave: {frames: [1, {image: 3, duration: 0.5}], duration: 0.2, loop: false}
npcs:
  - {name: crowd, route: beat, count: 3, speed_spread: 0.2, seed: 4, animation: wave, idle: wave, events: all}
script:
  - {at: 0.1, pause: crowd.1}
  - {at: 0.3, resume: crowd}
  - {at: 0.4, npc: crowd, speed: 3}
  - {at: 0.5, update: beat, to: other}
  - {at: 0.6, skip: 100}
  - {at: 200, destroy: crowd.2}
