# A keep and its market, in a world that changes: doors, a crate, a ladder and a jump, a road, a formation, a chase and
# a crowd that gives way. The script at the end shows each within a minute.
#
#     wend-view examples/keep.yaml
#     wend run examples/keep.yaml --seconds 60 --events -
#
# X runs east and Z south. The road leads south from the gate to the market, and a lane goes round to the postern.

level:
  boxes:
    - {name: meadow, center: [0, -0.5, 0], size: [48, 1, 54], color: "#7fa65a"}
    - {name: courtyard, center: [0, 0, -13], size: [22, 0.04, 16], color: &paving "#c9c0ae"}
    - {name: market square, center: [0, 0, 18], size: [18, 0.04, 12], color: *paving}
    - {name: road, center: [0, 0, 3.5], size: [4, 0.04, 17], color: &dirt "#b9a47e"}
    - {name: lane, center: [10, 0, 2], size: [16, 0.04, 2.4], color: *dirt}
    - {name: back lane, center: [16.8, 0, -5.2], size: [2.4, 0.04, 12], color: *dirt}
    - {name: postern walk, center: [13.3, 0, -10], size: [4.6, 0.04, 2.4], color: *dirt}

    # The curtain wall. Its top is the wall-walk, 3.5 m up, with a breach on the west side.
    - {name: north wall, center: [0, 1.75, -22], size: [26, 3.5, 2], color: &stone "#9a968c"}
    - {name: south-west wall, center: [-7.3, 1.75, -4], size: [11.4, 3.5, 2], color: *stone}
    - {name: south-east wall, center: [7.3, 1.75, -4], size: [11.4, 3.5, 2], color: *stone}
    - {name: gate arch, center: [0, 3.2, -4], size: [3.2, 0.6, 2], color: &dark "#7b786f"}
    - {name: north-east wall, center: [12, 1.75, -15.9], size: [2, 3.5, 10.2], color: *stone}
    - {name: east wall, center: [12, 1.75, -7.1], size: [2, 3.5, 4.2], color: *stone}
    - {name: postern arch, center: [12, 2.95, -10], size: [2, 1.1, 1.6], color: *dark}
    - {name: north-west wall, center: [-12, 1.75, -17.5], size: [2, 3.5, 7], color: *stone}
    - {name: west wall, center: [-12, 1.75, -8.5], size: [2, 3.5, 7], color: *stone}
    - {name: breach, center: [-12, 0.8, -13], size: [2, 1.6, 2], color: *dark}
    - {name: rubble, center: [-13.9, 0.3, -12.6], size: [1.3, 1.1, 1.1], rotation: [15, 30, 10], color: *stone}
    - {center: [-14.6, 0.2, -14], size: [0.8, 0.8, 0.9], rotation: [0, 55, 20], color: *dark}
    - {name: north parapet, center: [0, 3.9, -22.85], size: [26, 0.8, 0.3], color: *dark}
    - {name: east parapet, center: [12.85, 3.9, -13], size: [0.3, 0.8, 19], color: *dark}
    - {center: [-10, 3.9, -3.15], size: [1, 0.8, 0.3], color: *dark}
    - {center: [-8, 3.9, -3.15], size: [1, 0.8, 0.3], color: *dark}
    - {center: [-6, 3.9, -3.15], size: [1, 0.8, 0.3], color: *dark}
    - {center: [0, 3.9, -3.15], size: [1, 0.8, 0.3], color: *dark}
    - {center: [6, 3.9, -3.15], size: [1, 0.8, 0.3], color: *dark}
    - {center: [8, 3.9, -3.15], size: [1, 0.8, 0.3], color: *dark}
    - {center: [10, 3.9, -3.15], size: [1, 0.8, 0.3], color: *dark}

    # A tower at each corner, and two beside the gate.
    - {name: north-west tower, center: [-14, 2.75, -24], size: [3, 5.5, 3], color: *stone}
    - {center: [-14, 5.75, -24], size: [3.6, 0.5, 3.6], color: *dark}
    - {name: north-east tower, center: [14, 2.75, -24], size: [3, 5.5, 3], color: *stone}
    - {center: [14, 5.75, -24], size: [3.6, 0.5, 3.6], color: *dark}
    - {name: south-west tower, center: [-14, 2.75, -2], size: [3, 5.5, 3], color: *stone}
    - {center: [-14, 5.75, -2], size: [3.6, 0.5, 3.6], color: *dark}
    - {name: south-east tower, center: [14, 2.75, -2], size: [3, 5.5, 3], color: *stone}
    - {center: [14, 5.75, -2], size: [3.6, 0.5, 3.6], color: *dark}
    - {name: west gate tower, center: [-3.3, 2.6, -2.1], size: [2.2, 5.2, 2.2], color: *stone}
    - {center: [-3.3, 5.45, -2.1], size: [2.8, 0.5, 2.8], color: *dark}
    - {center: [-3.3, 3.5, -0.97], size: [0.9, 2.2, 0.06], color: &red "#c8443c"}
    - {name: east gate tower, center: [3.3, 2.6, -2.1], size: [2.2, 5.2, 2.2], color: *stone}
    - {center: [3.3, 5.45, -2.1], size: [2.8, 0.5, 2.8], color: *dark}
    - {center: [3.3, 3.5, -0.97], size: [0.9, 2.2, 0.06], color: *red}

    # The great tower, and the ladder to the wall-walk.
    - {name: great tower, center: [3, 4, -18], size: [7, 8, 6], color: "#aaa597"}
    - {center: [3, 8.3, -18], size: [7.8, 0.6, 6.8], color: *dark}
    - {center: [3, 10.1, -18], size: [0.12, 3, 0.12], color: &wood "#7a5230"}
    - {center: [3.9, 11, -18], size: [1.7, 1, 0.05], color: *red}
    - {center: [3, 1.15, -14.97], size: [1.5, 2.3, 0.06], color: *wood}
    - {center: [1.2, 5.4, -14.97], size: [0.5, 1.3, 0.06], color: &slit "#3b3a38"}
    - {center: [4.8, 5.4, -14.97], size: [0.5, 1.3, 0.06], color: *slit}
    - {center: [-10.96, 1.75, -18.3], size: [0.08, 3.5, 0.08], color: *wood}
    - {center: [-10.96, 1.75, -17.7], size: [0.08, 3.5, 0.08], color: *wood}
    - {center: [-10.96, 0.6, -18], size: [0.06, 0.06, 0.6], color: *wood}
    - {center: [-10.96, 1.2, -18], size: [0.06, 0.06, 0.6], color: *wood}
    - {center: [-10.96, 1.8, -18], size: [0.06, 0.06, 0.6], color: *wood}
    - {center: [-10.96, 2.4, -18], size: [0.06, 0.06, 0.6], color: *wood}
    - {center: [-10.96, 3, -18], size: [0.06, 0.06, 0.6], color: *wood}

    # The market: stalls under awnings, round a well.
    - {name: well, center: [0, 0.45, 18.5], size: [1.6, 0.9, 1.6], rotation: [0, 45, 0], color: *stone}
    - {center: [0, 0.9, 18.5], size: [1.1, 0.04, 1.1], rotation: [0, 45, 0], color: "#4f86b8"}
    - {name: bread stall, center: [-7.8, 0.45, 15.5], size: [1.2, 0.9, 2.8], color: *wood}
    - {center: [-7.8, 1.3, 15.5], size: [0.12, 2.6, 0.12], color: *wood}
    - {center: [-7.8, 2.6, 15.5], size: [2, 0.06, 3.2], rotation: [0, 0, -12], color: "#e0b040"}
    - {name: fish stall, center: [-7.8, 0.45, 20.5], size: [1.2, 0.9, 2.8], color: *wood}
    - {center: [-7.8, 1.3, 20.5], size: [0.12, 2.6, 0.12], color: *wood}
    - {center: [-7.8, 2.6, 20.5], size: [2, 0.06, 3.2], rotation: [0, 0, -12], color: "#4f86b8"}
    - {name: cloth stall, center: [7.8, 0.45, 15.5], size: [1.2, 0.9, 2.8], color: *wood}
    - {center: [7.8, 1.3, 15.5], size: [0.12, 2.6, 0.12], color: *wood}
    - {center: [7.8, 2.6, 15.5], size: [2, 0.06, 3.2], rotation: [0, 0, 12], color: *red}
    - {name: herb stall, center: [7.8, 0.45, 20.5], size: [1.2, 0.9, 2.8], color: *wood}
    - {center: [7.8, 1.3, 20.5], size: [0.12, 2.6, 0.12], color: *wood}
    - {center: [7.8, 2.6, 20.5], size: [2, 0.06, 3.2], rotation: [0, 0, 12], color: "#e8e2d0"}

    # A cottage, and some trees.
    - {name: cottage, center: [-15, 1.4, 8], size: [5, 2.8, 4], color: "#e3d7bd"}
    - {center: [-15, 2.8, 8], size: [4.9, 2.8, 2.8], rotation: [45, 0, 0], color: "#9c5a3c"}
    - {center: [-19, 1.3, 18], size: [0.5, 2.6, 0.5], color: *wood}
    - {center: [-19, 3.7, 18], size: [2.6, 2.4, 2.6], rotation: [0, 20, 0], color: &leaves "#4e7d3a"}
    - {center: [15, 1.3, 11], size: [0.5, 2.6, 0.5], color: *wood}
    - {center: [15, 3.7, 11], size: [2.6, 2.4, 2.6], rotation: [0, 35, 0], color: *leaves}
    - {center: [19, 1.3, 20], size: [0.5, 2.6, 0.5], color: *wood}
    - {center: [19, 3.7, 20], size: [2.6, 2.4, 2.6], rotation: [0, 60, 0], color: *leaves}
    - {center: [-20, 1.3, -9], size: [0.5, 2.6, 0.5], color: *wood}
    - {center: [-20, 3.7, -9], size: [2.6, 2.4, 2.6], rotation: [0, 10, 0], color: *leaves}

doors:
  gate: {center: [0, 1.45, -4], size: [3.2, 2.9, 0.3], color: *wood}
  postern: {center: [12, 1.2, -10], size: [0.2, 2.4, 1.6], color: *wood, open: false}

obstacles:
  crate: {center: [0, 0.75, 7], size: [2, 1.5, 1.5], rotation: [0, 15, 0], color: "#c08a4a", present: false}

links:
  ladder: {kind: ladder, from: [-10.3, 0, -18], to: [-11.8, 3.5, -18], both_ways: true}
  breach: {kind: jump, from: [-12, 3.5, -14.7], to: [-12, 3.5, -11.3], both_ways: true}
  leap: {kind: drop, from: [-7, 3.5, -4.3], to: [-7, 0, -5.8]}

areas:
  road:
    - {center: [0, 0, 4.5], size: [4, 0, 15]}
    - {center: [0, 0, 18], size: [18, 0, 12]}
    - outline: [[2, 0.8], [15.6, 0.8], [15.6, -8.8], [13, -8.8], [13, -11.2], [18, -11.2], [18, 3.2], [2, 3.2]]
  keep: {center: [0, 2, -13], size: [26, 4, 20]}

filters:
  villager: {costs: {ground: 4}, ban: keep}     # keeps to the road, and out of the keep
  carter: {costs: {ground: 4}, wait_at_doors: true}

routes:
  march:
    stops: [[-1, 0, -12], [0, 0, 2], [-9, 0, 4], [-9, 0, 9], [-3, 0, 4], [0, 0, -9], [6, 0, -12]]
  wall-walk:
    stops:
      - [-7, 0, -14]
      - {at: [-12, 3.5, -16], wait: 1, facing: -90}
      - {at: [-9, 3.5, -4.2], wait: 2, facing: 0, event: all-is-well}
  deliveries:
    mode: ping-pong
    stops: [{at: [0, 0, 12.5], wait: 1}, {at: [4, 0, -8], wait: 1, event: unload}]
  errands:
    mode: ping-pong
    lanes: 2
    lane_spacing: 0.9
    stops: [[-3, 0, 14], [16.8, 0, -6]]
  watch:
    stops: [{at: [5, 0, 11], wait: 2}, {at: [-5, 0, 11], wait: 2}]

npcs:
  - {name: captain, route: march, speed: 1.5}
  - {name: guard, count: 6, speed: 1.5, follow: {leader: captain, abreast: 3}}
  - {name: sentry, route: wall-walk}
  - {name: carter, route: deliveries, filter: carter, speed: 1.1}
  - {name: villager, route: errands, filter: villager, count: 8, speed: 1.2, speed_spread: 0.2, avoid: true}
  - {name: shopper, wander: {center: [0, 0, 18], radius: 6, wait: [1, 4]}, filter: villager, count: 24, speed: 1,
     speed_spread: 0.3, avoid: true}
  - {name: watchman, route: watch}
  - {name: thief, position: [-6, 0, 15.5]}

script:
  - {at: 3, add: crate}                                       # those on the road go round it
  - {at: 8, npc: watchman, push: [-2, 0, -6]}                 # he is shoved, and walks back to his route
  - {at: 12, open: postern}
  - {at: 16, move: crate, to: [8, 0.75, 2], rotation: [0, 80, 0]}
  - {at: 22, shut: gate}                                      # the guards file in by the postern; the carter waits
  - {at: 28, remove: crate}
  - {at: 32, npc: thief, flee: {target: watchman, speed: 2.2, distance: 14}}
  - {at: 32, npc: watchman, chase: {target: thief, speed: 3.2}}
  - {at: 45, open: gate}
  - {at: 48, return: watchman}
  - {at: 48, npc: thief, follow: {leader: watchman, behind: 1}}     # under arrest
