level:
  boxes:
    - {center: [0, -0.5, 0], size: [12, 1, 10], name: floor, color: "#a0522d"}
bodies:
  default: {radius: 0.6, height: 1.8, step: 0.5, slope: 45}
clock: {day: 60, start: "7:00"}
routes:
  round: {lanes: 2, lane_spacing: 0.5, stops: [[-3, 0, -3], [3, 0, -3], [0, 0, 3]]}
schedules:
  baker: {"6:00": {at: [1, 0, 1], facing: [1, 0, 0]}, "7:10": round, "10:30 pm": [4, 0, 2]}
npcs:
  - {name: baker, schedule: baker, count: 2, delay: 3, lane: 1}
  - {name: porter, route: round, noclip: false, position: [0, 0, 0], start: 1, events: [arrived, lap]}
  - {name: hen, wander: {center: [0, 0, 0], radius: 3, wait: [0, 1]}}
script:
  - {at: 0.2, reverse: porter}
  - {at: "7:15", npc: hen, schedule: baker}
  - {at: 0.7, npc: porter, go_to: [2, 0, 2]}
  - {at: 0.9, npc: hen, route: round, start: 2}
