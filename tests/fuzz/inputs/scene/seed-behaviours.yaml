level:
  boxes:
    - {center: [0, -0.5, 0], size: [12, 1, 10], name: floor, color: "#a0522d"}
bodies:
  default: {radius: 0.6, height: 1.8, step: 0.5, slope: 45}
avoid: {distance: 30, points: [[0, 0, 1]]}
npcs:
  - {name: thief, position: [2, 0, 2], avoid: true, flee: {target: [0, 0, 0], distance: 4, once: true}}
  - {name: captain, position: [-2, 0, 0], chase: {target: thief, speed: 2, give_up: 20}}
  - {name: guard, count: 2, follow: {leader: captain, abreast: 2, spacing: 1.2, behind: 1, right: 0}}
script:
  - {at: 0.1, npc: thief, push: [0, 0, 2]}
  - {at: 0.2, npc: guard, avoid: true}
  - {at: 0.3, return: captain}
  - {at: 0.4, npc: captain, teleport: [0, 0, 0]}
  - {at: 0.5, destroy: captain}
