# The scene keys that release 1.1 added. The fair-*.save files are moments of this scene.
index_entities: true
clock: {day: 480, start: "9:00"}
level:
  reachable_from: [[0, 0, 0], [17, 4, -5]]
  boxes:
    - {name: ground, center: [0, -0.5, 0], size: [40, 1, 30]}
    - {name: tower, center: [17, 2, -5], size: [6, 4, 8]}
    - {name: north wall, center: [0, 1.2, -8], size: [0.4, 2.4, 14], ground: false}
    - {name: south wall, center: [0, 1.2, 8], size: [0.4, 2.4, 14], ground: false}
    - {name: old wall, center: [-10, 1, 0], size: [0.4, 2, 8]}
    - {name: stage, center: [8, 0.5, 11], size: [4, 1, 4]}
bodies:
  default: {stair_slope: 55, tables: always, max_tiles: 1000}
  cat: {radius: 0.2, height: 0.6, step: 0.3, drop: 1.5, tables: never}
areas:
  lifts: []
filters:
  staff: {}
doors:
  gate: {center: [0, 1.2, 0], size: [0.2, 2.4, 2], opens_for: all, open_time: 1.5}
  hatch: {center: [-18, 1, 12], size: [0.2, 2, 2], opens_for: [staff]}
obstacles:
  cart: {center: [-6, 0.15, 10], size: [2, 0.3, 2]}
  hay: {center: [6, 0.15, -10], size: [2, 0.3, 2], ground: false}
platforms:
  lift:
    size: [2.4, 0.2, 2.4]
    speed: 1.2
    area: lifts
    value: 5
    color: "#a9783f"
    stops: [{at: [12.75, 0.1, -5], wait: 4, landing: [10.8, 0, -5]}, {at: [12.75, 3.9, -5], wait: 4}]
gaits:
  walk: {margin: 0.5, turn_radius: 1, acceleration: 2, turn_rate: 300, keep_right: 0.3}
  wheels: {least_turn_radius: 1.5}
animations:
  stride: {frames: [0, 1, 2, 3], duration: 0.4, by_distance: true}
  sit: {frames: [4]}
seats:
  bench:
    places: [{at: [6, 0, 4], facing: 90, animation: sit}, [6, 0, 5]]
    queue: [[4, 0, 5], [3, 0, 5]]
    patience: 25
routes:
  evening: {stops: [{at: [-6, 0, 0], spread: 2, wait: 2}, {seats: bench, wait: 12}]}
  deliveries: {mode: ping-pong, stops: [[8, 0, -5], {at: [18, 4, -5], wait: 1}]}
  round: {stops: [[-16, 0, -10], [-4, 0, -10], [-4, 0, 6], [-16, 0, 6]]}
schedules:
  day: {"9:00": {seats: bench}, "10:00": {at: [-14, 0, 0], spread: 3}, "12:00": evening}
npcs:
  - {name: guest, route: evening, count: 5, gait: walk, solid: true, avoid: true, animation: stride, events: all}
  - {name: porter, route: deliveries, count: 3, filter: staff, events: [door-opening, door-shutting, link-entered]}
  - {name: carter, route: round, gait: wheels, avoid: true, priority: 3, events: [squeezed, queued, passed-on]}
  - {name: baker, schedule: day, gait: walk, watch: 5}
  - {name: cat, body: cat, position: [8, 1, 11], facing: 180}
  - {name: dog, position: [-3, 0, 3], chase: {target: carter, leash: 9, home: [-3, 0, 3]}}
  - {name: rider, position: [-6, 0.3, 10]}
  - {name: guard, route: round, start: 2}
script:
  - {at: 2, npc: cat, go_near: [8, 9, 0]}
  - {at: 3, npc: guard, investigate: {at: [-14, 0, 10], radius: 2, wait: 1, duration: 20}}
  - {at: 4, npc: baker, look_at: guard}
  - {at: 5, move: cart, to: [-6, 0.15, 12], carry: true}
  - {at: 6, npc: rider, face: 90}
  - {at: 7.9, demolish: old*}
  - {at: 12, npc: guard, gait: walk}
  - {at: 20, look_away: baker}
  - {at: 40, rebuild: old wall}
