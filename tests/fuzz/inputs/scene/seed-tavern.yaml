level:
  boxes:
    - {center: [0, -0.5, 0], size: [14, 1, 10]}
    - {center: [0, 1.5, -3], size: [0.4, 3, 4]}
    - {center: [0, 1.5, 3], size: [0.4, 3, 4]}
filters: {guest: {}}
doors: {inn: {center: [0, 1.5, 0], size: [0.1, 3, 2], opens_for: [guest], open_time: 0.4}}
gaits: {walk: {margin: 0.3, keep_right: 0.2}, cart: {least_turn_radius: 1, turn_rate: 90, acceleration: 1}}
animations: {stride: {frames: [0, 1], duration: 0.4, by_distance: true}}
seats: {bar: {places: [{at: [4, 0, 0], facing: 90}], queue: [[3, 0, 1]], patience: 2}}
routes:
  evening: {stops: [{at: [-4, 0, 0], spread: 1.5, wait: 1}, {seats: bar, wait: 3}]}
npcs:
  - {name: guest, route: evening, count: 3, filter: guest, gait: walk, solid: true, animation: stride}
  - {name: guard, position: [-3, 0, 3], facing: 180, watch: 5}
script:
  - {at: 1, npc: guard, look_at: guest.0}
  - {at: 2, look_away: guard}
  - {at: 2, npc: guard, face: 0}
  - {at: 3, npc: guard, gait: cart}
  - {at: 3, npc: guard, investigate: {at: [-4, 0, -3], radius: 1, wait: 1, duration: 2}}
