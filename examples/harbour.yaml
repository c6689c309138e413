# A ferry, a lift, and a wall that comes down after half a minute.
level:
  boxes:
    - {name: west bank, center: [-13, -1, 0], size: [14, 2, 18], color: "#8fa876"}
    - {name: east bank, center: [13, -1, 0], size: [14, 2, 18], color: "#8fa876"}
    - {name: river, center: [0, -1.8, 0], size: [12, 0.4, 18], color: "#5b8fb9", ground: false}
    - {name: tower, center: [17, 2.5, -5], size: [6, 5, 8], color: "#c9bfae"}
    - {name: old wall, center: [-13, 1.2, -2], size: [0.5, 2.4, 14], color: "#b5705a"}

platforms:
  ferry:
    size: [3, 0.3, 4]
    speed: 1.5
    color: "#a9783f"
    stops: [{at: [-4.5, -0.15, 0], wait: 5}, {at: [4.5, -0.15, 0], wait: 5}]
  lift:
    size: [2.4, 0.2, 2.4]
    speed: 1.2
    stops: [{at: [12.75, 0.1, -5], wait: 4}, {at: [12.75, 4.9, -5], wait: 4}]

gaits:
  stroll: {}

routes:
  deliveries:
    mode: ping_pong
    lanes: 3
    stops: [{at: [-18, 0, -5], wait: 2}, {at: [18, 5, -5], wait: 2}]

npcs:
  - {name: porter, count: 14, route: deliveries, gait: stroll, speed_spread: 0.15}

script:
  - {at: 30, demolish: old wall}
