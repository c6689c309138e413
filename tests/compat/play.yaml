# Kept from release 1.0: every key and action that yard.yaml, hall.yaml and hill.json do not have.
# play.save is this scene at 10 s, and play.csv is where its NPCs then are.
level: {file: yard.wnav}
clock: {day: 240, start: "7:30"}
bodies:
  cart: {radius: 0.6, height: 1.5}

doors:
  gate: {center: [0, 1.5, 0], size: [0.2, 3, 3], rotation: [0, 0, 0], color: "#a0522d", open: true}
  hatch:
    boxes:
      - {center: [0, 1.5, 7.5], size: [0.2, 3, 1]}
      - {center: [0, 1.5, 8.5], size: [0.2, 3, 1]}
    open: false
    wait: true

obstacles:
  crate: {center: [3, 0.5, 3], size: [1, 1, 1], rotation: [0, 20, 0], color: "#d2b48c", present: false}
  stall:
    center: [10, 0, -10]
    boxes:
      - {center: [0, 0.5, 0], size: [2, 1, 1]}
      - {center: [0, 2.5, 0], size: [2, 0.1, 2]}

links:
  ladder: {from: [-9, 0, -6.4], to: [-9, 3, -7.6], kind: ladder, both_ways: true, duration: 4, area: climb, value: 11}
  leap: {from: [-7.6, 3, -9], to: [-4.9, 3, -9], kind: jump, height: 1, cost: 3}
  ledge: {from: [-4, 3, -7.6], to: [-4, 0, -6.4], kind: drop}
  portal: {from: [-11, 0, 11], to: [-10, 3, -10], kind: teleport, cost: 100, area: climb}

areas:
  road:
    - {center: [0, 0, 0], size: [2, 0, 20], rotation: [0, 90, 0]}
    - {outline: [[8, 1], [10, 1], [10, 10], [8, 10]], min_y: -1, max_y: 1}
  garden: {center: [-8, 0, 5], size: [2, 1, 2]}
  climb:
filters:
  villager: {costs: {ground: 4, road: 1}, ban: [garden, climb], wait_at_doors: true}

animations:
  walk: {frames: [0, 1, {image: 2, duration: 0.5}], duration: 0.25}
  rest: {frames: [7]}
  bow: {frames: [8, 9], loop: false}

routes:
  beat:
    mode: loop
    plan: true
    stops:
      - [-6, 0, 0]
      - {at: [6, 0, 0], wait: 2, event: salute, value: 42, facing: [0, 0, 1], animation: bow}
  climb:
    mode: once
    stops: [[-9, 0, 1.6], [-9, 3, -9], {at: [-4, 3, -9], event: landed}, [-4, 0, -4]]
  errands:
    loop_from: 1
    hours: [6, "10:00 pm"]
    stops: [[3, 0, -3], [9, 0, -3], {at: [10, 0, -6], hours: [22, 6]}, [9, 0, 3]]
  parade: {mode: ping-pong, lanes: 3, lane_spacing: 0.8, stops: [[-4, 0, 2], [-4, 0, 10]]}
  detour: {mode: ping-pong, lanes: 3, stops: [[-4, 0, 2], [-5, 0, 10]]}
  delivery: {mode: ping-pong, stops: [[-3, 0, 8], [3, 0, 8]]}
  haul: {mode: ping-pong, stops: [[2, 0, -10], [6, 0, -10]]}
  aisle: {mode: ping-pong, stops: [[5, 0, 11], [11, 0, 11]]}
  sprint: {plan: false, mode: ping-pong, stops: [[-10, 0, -1], [10, 0, -1]]}

schedules:
  baker:
    "6:00": {at: [9, 0, 9], facing: 90, event: open-stall, value: 1, animation: bow}
    "9:00": errands
    "22:00": [4, 0, 5]

npcs:
  - {name: guard, route: beat, speed: 1, animation: walk, idle: rest, events: all}
  - {name: climber, route: climb, speed: 1}
  - {name: runner, route: sprint, speed: 1}
  - {name: baker, schedule: baker, count: 2, delay: 3, speed_spread: 0.2, seed: 5, filter: villager}
  - {name: porter, route: haul, noclip: false, body: cart, start: 1}
  - {name: courier, route: delivery, position: [-2, 0, 5]}
  - {name: band, route: parade, count: 3, lane: 1}
  - {name: shopper, route: aisle, count: 2, speed: 0.31, avoid: true}
  - {name: cat, wander: {center: [6, 0, 5], radius: 3, wait: [1, 2]}}
  - {name: thief, position: [-7, 0, -3], flee: {target: guard, speed: 1, distance: 12, once: false}}
  - {name: dog, position: [10, 0, -1], chase: {target: runner, speed: 0.5, distance: 0.5, give_up: 50, once: true}}
  - {name: squire, count: 2, follow: {leader: guard, behind: 1, right: 0.2, abreast: 2, spacing: 1, speed: 3}}
  - {name: page, route: errands, speed: 1}
  - {name: clerk, route: haul, speed: 1}
  - {name: ghost, position: [2, 0, 11]}
  - {name: drunk, position: [3, 0, 6]}
  - name: mob
    count: 40
    filter: villager
    wander: {center: [-7, 0, 8], radius: 3, wait: 1}
    events: [arrived, named, lap, schedule, departed, finished, blocked, rerouted, displaced, trapped, link-entered,
             link-left, reached, lost]
avoid: {distance: 10, points: [[8, 0, 11]]}

script:
  - {at: 1, add: crate, to: [3, 0.5, 4], rotation: [0, 45, 0]}
  - {at: 1, reverse: clerk}
  - {at: 2, npc: page, speed: 2}
  - {at: 3, destroy: ghost}
  - {at: 4, update: parade, to: detour}
  - {at: 5, npc: clerk, teleport: [2, 0, -11]}
  - {at: 6, npc: band.0, avoid: true}
  - {at: 8, pause: page}
  # These leave work in hand at 10 s.
  - {at: 9.9, npc: drunk, push: [0, 0, 3]}
  - {at: 9.99, npc: mob, go_to: {at: [10, 0, -8], event: gathered}}
  - {at: 10, move: crate, to: [6, 0.5, 3], rotation: [0, 0, 0]}

  - {at: 11, resume: page}
  - {at: 11, open: hatch}
  - {at: 12, remove: crate}
  - {at: 13, npc: drunk, wander: {center: [4, 0, 6]}}
  - {at: 14, npc: cat, chase: thief}
  - {at: 14, npc: clerk, flee: [2, 0, -10]}
  - {at: 14, npc: page, follow: baker.0}
  - {at: 16, return: clerk}
  - {at: 17, npc: dog, route: beat, start: 1}
  - {at: "9:30", npc: thief, schedule: baker}
  - {at: 35, shut: gate}
  - {at: 40, skip: 600}
