# A walled market town, 80 m across, with guards, merchants and villagers who go home at night.
#
#     wend run examples/town.yaml --seconds 600 --events events.csv
#
# X runs east and Z south. The high street leads north from the gate, under a bridge, to the square and the chapel.
# A colour is named (&stone) where it is first used, and referred to (*stone) after that.

level:
  boxes:
    # The ground, with roads laid on it.
    - {name: ground, center: [0, -0.5, 4], size: [92, 1, 100], color: &grass "#7fa65a"}
    - {name: high street, center: [0, 0, 30], size: [6, 0.04, 48], color: &road "#b9a47e"}
    - {name: square, center: [0, 0, -4], size: [26, 0.06, 22], color: &paving "#c9c0ae"}
    - {name: chapel walk, center: [0, 0, -19], size: [4, 0.04, 9], color: *road}
    - {name: west lane, center: [-23, 0, -2], size: [22, 0.04, 3.5], rotation: [0, 8, 0], color: *road}
    - {name: east lane, center: [23, 0, -2], size: [22, 0.04, 3.5], rotation: [0, -10, 0], color: *road}

    # The town wall. Its top is the wall-walk, 4 m up, which crosses the gate.
    - {name: north wall, center: [0, 2, -38], size: [73, 4, 3], color: &stone "#9a968c"}
    - {name: west wall, center: [-38, 2, 0], size: [3, 4, 73], color: *stone}
    - {name: east wall, center: [38, 2, 0], size: [3, 4, 73], color: *stone}
    - {name: south-west wall, center: [-19.75, 2, 38], size: [33.5, 4, 3], color: *stone}
    - {name: south-east wall, center: [19.75, 2, 38], size: [33.5, 4, 3], color: *stone}
    - {name: gate arch, center: [0, 3.6, 38], size: [6, 0.8, 3], color: &darkstone "#7b786f"}
    - {name: north parapet, center: [0, 4.45, -39.3], size: [73, 0.9, 0.4], color: *darkstone}
    - {name: south parapet, center: [0, 4.45, 39.3], size: [73, 0.9, 0.4], color: *darkstone}
    - {name: west parapet, center: [-39.3, 4.45, 0], size: [0.4, 0.9, 73], color: *darkstone}
    - {name: east parapet, center: [39.3, 4.45, 0], size: [0.4, 0.9, 73], color: *darkstone}

    # Two towers flank the gate, each with a banner.
    - {name: west gate tower, center: [-4.8, 3.5, 41], size: [3.5, 7, 3.2], color: *stone}
    - {center: [-4.8, 7.3, 41], size: [4.1, 0.6, 3.8], color: *darkstone}
    - {center: [-4.8, 4.8, 42.63], size: [1.2, 2.8, 0.06], color: &red "#c8443c"}
    - {name: east gate tower, center: [4.8, 3.5, 41], size: [3.5, 7, 3.2], color: *stone}
    - {center: [4.8, 7.3, 41], size: [4.1, 0.6, 3.8], color: *darkstone}
    - {center: [4.8, 4.8, 42.63], size: [1.2, 2.8, 0.06], color: *red}

    # A bastion at each corner, with a turret on its outer point.
    - {name: north-west bastion, center: [-38, 2.05, -38], size: [6, 4.1, 6], color: *stone}
    - {center: [-40.6, 3.75, -40.6], size: [3, 7.5, 3], rotation: [0, 45, 0], color: *stone}
    - {center: [-40.6, 7.8, -40.6], size: [3.7, 0.6, 3.7], rotation: [0, 45, 0], color: *darkstone}
    - {name: south-west bastion, center: [-38, 2.05, 38], size: [6, 4.1, 6], color: *stone}
    - {center: [-40.6, 3.75, 40.6], size: [3, 7.5, 3], rotation: [0, 45, 0], color: *stone}
    - {center: [-40.6, 7.8, 40.6], size: [3.7, 0.6, 3.7], rotation: [0, 45, 0], color: *darkstone}
    - {name: north-east bastion, center: [38, 2.05, -38], size: [6, 4.1, 6], color: *stone}
    - {center: [40.6, 3.75, -40.6], size: [3, 7.5, 3], rotation: [0, 45, 0], color: *stone}
    - {center: [40.6, 7.8, -40.6], size: [3.7, 0.6, 3.7], rotation: [0, 45, 0], color: *darkstone}
    - {name: south-east bastion, center: [38, 2.05, 38], size: [6, 4.1, 6], color: *stone}
    - {center: [40.6, 3.75, 40.6], size: [3, 7.5, 3], rotation: [0, 45, 0], color: *stone}
    - {center: [40.6, 7.8, 40.6], size: [3.7, 0.6, 3.7], rotation: [0, 45, 0], color: *darkstone}

    # Stairs to the wall-walk, east of the gate: risers of 0.25 m, and a landing.
    - {name: wall stairs, center: [8.2, 0.125, 35.5], size: [0.4, 0.25, 2], color: *darkstone}
    - {center: [8.6, 0.25, 35.5], size: [0.4, 0.5, 2], color: *darkstone}
    - {center: [9, 0.375, 35.5], size: [0.4, 0.75, 2], color: *darkstone}
    - {center: [9.4, 0.5, 35.5], size: [0.4, 1, 2], color: *darkstone}
    - {center: [9.8, 0.625, 35.5], size: [0.4, 1.25, 2], color: *darkstone}
    - {center: [10.2, 0.75, 35.5], size: [0.4, 1.5, 2], color: *darkstone}
    - {center: [10.6, 0.875, 35.5], size: [0.4, 1.75, 2], color: *darkstone}
    - {center: [11, 1, 35.5], size: [0.4, 2, 2], color: *darkstone}
    - {center: [11.4, 1.125, 35.5], size: [0.4, 2.25, 2], color: *darkstone}
    - {center: [11.8, 1.25, 35.5], size: [0.4, 2.5, 2], color: *darkstone}
    - {center: [12.2, 1.375, 35.5], size: [0.4, 2.75, 2], color: *darkstone}
    - {center: [12.6, 1.5, 35.5], size: [0.4, 3, 2], color: *darkstone}
    - {center: [13, 1.625, 35.5], size: [0.4, 3.25, 2], color: *darkstone}
    - {center: [13.4, 1.75, 35.5], size: [0.4, 3.5, 2], color: *darkstone}
    - {center: [13.8, 1.875, 35.5], size: [0.4, 3.75, 2], color: *darkstone}
    - {name: wall landing, center: [15, 2, 35.5], size: [2, 4, 2], color: *darkstone}

    # A ramp to the wall-walk, along the west wall.
    - {name: wall ramp, center: [-35.25, 1.81, -16.05], size: [2.5, 0.4, 16.49], rotation: [14.04, 0, 0], color: &plank "#a87c4f"}
    - {name: ramp landing, center: [-35.25, 2, -25.25], size: [2.5, 4, 2.5], color: *darkstone}

    # The bridge over the high street, 3 m up: a ramp on the west side, stairs on the east.
    - {name: bridge deck, center: [0, 2.85, 22], size: [8, 0.3, 3], color: *plank}
    - {name: west pier, center: [-5, 1.5, 22], size: [2, 3, 3], color: *stone}
    - {name: east pier, center: [5, 1.5, 22], size: [2, 3, 3], color: *stone}
    - {center: [0, 3.4, 20.58], size: [12, 0.8, 0.12], color: &timber "#6b4a2f"}
    - {center: [0, 3.4, 23.42], size: [12, 0.8, 0.12], color: *timber}
    - {name: bridge ramp, center: [-11.45, 1.31, 22], size: [11.4, 0.4, 3], rotation: [0, 0, 15.26], color: *plank}
    - {name: bridge stairs, center: [10.2, 0.125, 22], size: [0.4, 0.25, 3], color: *stone}
    - {center: [9.8, 0.25, 22], size: [0.4, 0.5, 3], color: *stone}
    - {center: [9.4, 0.375, 22], size: [0.4, 0.75, 3], color: *stone}
    - {center: [9, 0.5, 22], size: [0.4, 1, 3], color: *stone}
    - {center: [8.6, 0.625, 22], size: [0.4, 1.25, 3], color: *stone}
    - {center: [8.2, 0.75, 22], size: [0.4, 1.5, 3], color: *stone}
    - {center: [7.8, 0.875, 22], size: [0.4, 1.75, 3], color: *stone}
    - {center: [7.4, 1, 22], size: [0.4, 2, 3], color: *stone}
    - {center: [7, 1.125, 22], size: [0.4, 2.25, 3], color: *stone}
    - {center: [6.6, 1.25, 22], size: [0.4, 2.5, 3], color: *stone}
    - {center: [6.2, 1.375, 22], size: [0.4, 2.75, 3], color: *stone}

    # The well: two boxes, one turned, make an eight-pointed rim.
    - {name: well, center: [0, 0.45, -4], size: [2.2, 0.9, 2.2], color: *stone}
    - {center: [0, 0.44, -4], size: [2.2, 0.88, 2.2], rotation: [0, 45, 0], color: *darkstone}
    - {center: [0, 0.9, -4], size: [1.6, 0.04, 1.6], color: &water "#4f93c4"}
    - {center: [-0.95, 1.9, -4], size: [0.15, 2, 0.15], color: *timber}
    - {center: [0.95, 1.9, -4], size: [0.15, 2, 0.15], color: *timber}
    - {center: [0, 2.9, -4.55], size: [2.6, 0.1, 1.4], rotation: [-30, 0, 0], color: &tile "#b5533c"}
    - {center: [0, 2.9, -3.45], size: [2.6, 0.1, 1.4], rotation: [30, 0, 0], color: *tile}

    # Market stalls: a counter, two posts and an awning.
    - {name: fish stall, center: [-8.5, 0.45, -10.5], size: [3, 0.9, 1], rotation: [0, 35, 0], color: *plank}
    - {center: [-9.65, 1.7, -9.7], size: [0.12, 1.6, 0.12], rotation: [0, 35, 0], color: *timber}
    - {center: [-7.35, 1.7, -11.3], size: [0.12, 1.6, 0.12], rotation: [0, 35, 0], color: *timber}
    - {center: [-8.5, 2.55, -10.5], size: [3.4, 0.08, 2.6], rotation: [12, 35, 0], color: &blue "#3f6fb5"}
    - {name: bread stall, center: [8.5, 0.45, -10.5], size: [3, 0.9, 1], rotation: [0, -35, 0], color: *plank}
    - {center: [7.35, 1.7, -11.3], size: [0.12, 1.6, 0.12], rotation: [0, -35, 0], color: *timber}
    - {center: [9.65, 1.7, -9.7], size: [0.12, 1.6, 0.12], rotation: [0, -35, 0], color: *timber}
    - {center: [8.5, 2.55, -10.5], size: [3.4, 0.08, 2.6], rotation: [12, -35, 0], color: &yellow "#e8c547"}
    - {name: cloth stall, center: [-8.5, 0.45, 2.5], size: [3, 0.9, 1], rotation: [0, 140, 0], color: *plank}
    - {center: [-7.43, 1.7, 3.4], size: [0.12, 1.6, 0.12], rotation: [0, 140, 0], color: *timber}
    - {center: [-9.57, 1.7, 1.6], size: [0.12, 1.6, 0.12], rotation: [0, 140, 0], color: *timber}
    - {center: [-8.5, 2.55, 2.5], size: [3.4, 0.08, 2.6], rotation: [12, 140, 0], color: *red}
    - {name: fruit stall, center: [8.5, 0.45, 2.5], size: [3, 0.9, 1], rotation: [0, -140, 0], color: *plank}
    - {center: [9.57, 1.7, 1.6], size: [0.12, 1.6, 0.12], rotation: [0, -140, 0], color: *timber}
    - {center: [7.43, 1.7, 3.4], size: [0.12, 1.6, 0.12], rotation: [0, -140, 0], color: *timber}
    - {center: [8.5, 2.55, 2.5], size: [3.4, 0.08, 2.6], rotation: [12, -140, 0], color: &leaves "#4c8040"}
    - {name: pots stall, center: [-10, 0.45, -5], size: [3, 0.9, 1], rotation: [0, 90, 0], color: *plank}
    - {center: [-10, 1.7, -3.6], size: [0.12, 1.6, 0.12], rotation: [0, 90, 0], color: *timber}
    - {center: [-10, 1.7, -6.4], size: [0.12, 1.6, 0.12], rotation: [0, 90, 0], color: *timber}
    - {center: [-10, 2.55, -5], size: [3.4, 0.08, 2.6], rotation: [12, 90, 0], color: *yellow}
    - {name: spice stall, center: [10, 0.45, -6], size: [3, 0.9, 1], rotation: [0, -90, 0], color: *plank}
    - {center: [10, 1.7, -7.4], size: [0.12, 1.6, 0.12], rotation: [0, -90, 0], color: *timber}
    - {center: [10, 1.7, -4.6], size: [0.12, 1.6, 0.12], rotation: [0, -90, 0], color: *timber}
    - {center: [10, 2.55, -6], size: [3.4, 0.08, 2.6], rotation: [12, -90, 0], color: *red}

    # The inn. Like the chapel and the smithy it is hollow, with a doorway under a lintel.
    - {name: inn floor, center: [-21, 0.05, -12], size: [11.9, 0.1, 6.9], rotation: [0, 20, 0], color: *plank}
    - {name: inn back wall, center: [-22.15, 1.9, -15.15], size: [12, 3.8, 0.3], rotation: [0, 20, 0], color: &ochre "#e0b872"}
    - {center: [-16.61, 1.9, -10.03], size: [5.1, 3.8, 0.3], rotation: [0, 20, 0], color: *ochre}
    - {center: [-23.1, 1.9, -7.67], size: [5.1, 3.8, 0.3], rotation: [0, 20, 0], color: *ochre}
    - {name: inn lintel, center: [-19.85, 3.1, -8.85], size: [1.8, 1.4, 0.3], rotation: [0, 20, 0], color: *timber}
    - {center: [-15.5, 1.9, -14], size: [0.3, 3.8, 6.4], rotation: [0, 20, 0], color: *ochre}
    - {center: [-15.5, 3.8, -14], size: [0.26, 4.95, 4.95], rotation: [45, 20, 0], color: *ochre}
    - {center: [-26.5, 1.9, -10], size: [0.3, 3.8, 6.4], rotation: [0, 20, 0], color: *ochre}
    - {center: [-26.5, 3.8, -10], size: [0.26, 4.95, 4.95], rotation: [45, 20, 0], color: *ochre}
    - {center: [-20.33, 5.47, -10.17], size: [12.8, 0.18, 5.68], rotation: [45, 20, 0], color: *tile}
    - {center: [-21.67, 5.47, -13.83], size: [12.8, 0.18, 5.68], rotation: [-45, 20, 0], color: *tile}
    - {center: [-24.03, 1.9, -7.17], size: [1.1, 1, 0.06], rotation: [0, 20, 0], color: &slate "#56657a"}
    - {center: [-22.06, 1.9, -7.89], size: [1.1, 1, 0.06], rotation: [0, 20, 0], color: *slate}
    - {center: [-17.55, 1.9, -9.53], size: [1.1, 1, 0.06], rotation: [0, 20, 0], color: *slate}
    - {center: [-15.57, 1.9, -10.25], size: [1.1, 1, 0.06], rotation: [0, 20, 0], color: *slate}
    - {name: bar, center: [-24.66, 0.6, -11.52], size: [0.8, 1.1, 4], rotation: [0, 20, 0], color: *timber}
    - {name: long table, center: [-18.83, 0.5, -13.64], size: [3.5, 0.8, 1.1], rotation: [0, 20, 0], color: *timber}
    - {name: bench, center: [-18.52, 0.32, -12.8], size: [3.5, 0.45, 0.35], rotation: [0, 20, 0], color: *timber, ground: false}
    - {center: [-19.14, 0.32, -14.49], size: [3.5, 0.45, 0.35], rotation: [0, 20, 0], color: *timber, ground: false}
    - {name: stool, center: [-24.27, 0.32, -12.94], size: [0.35, 0.45, 0.35], rotation: [0, 20, 0], color: *timber, ground: false}
    - {center: [-23.93, 0.32, -12], size: [0.35, 0.45, 0.35], rotation: [0, 20, 0], color: *timber, ground: false}
    - {center: [-23.58, 0.32, -11.06], size: [0.35, 0.45, 0.35], rotation: [0, 20, 0], color: *timber, ground: false}

    # The chapel, and its tower.
    - {name: chapel floor, center: [0, 0.05, -27], size: [12.9, 0.1, 7.9], color: *plank}
    - {name: chapel back wall, center: [0, 2.5, -30.85], size: [13, 5, 0.3], color: &plaster "#eadfc6"}
    - {center: [3.8, 2.5, -23.15], size: [5.4, 5, 0.3], color: *plaster}
    - {center: [-3.8, 2.5, -23.15], size: [5.4, 5, 0.3], color: *plaster}
    - {name: chapel lintel, center: [0, 3.7, -23.15], size: [2.2, 2.6, 0.3], color: *timber}
    - {center: [6.35, 2.5, -27], size: [0.3, 5, 7.4], color: *plaster}
    - {center: [6.35, 5, -27], size: [0.26, 5.66, 5.66], rotation: [45, 0, 0], color: *plaster}
    - {center: [-6.35, 2.5, -27], size: [0.3, 5, 7.4], color: *plaster}
    - {center: [-6.35, 5, -27], size: [0.26, 5.66, 5.66], rotation: [45, 0, 0], color: *plaster}
    - {center: [0, 6.92, -24.8], size: [13.8, 0.18, 6.38], rotation: [45, 0, 0], color: *slate}
    - {center: [0, 6.92, -29.2], size: [13.8, 0.18, 6.38], rotation: [-45, 0, 0], color: *slate}
    - {center: [-5, 2.6, -23], size: [0.8, 2, 0.06], color: *blue}
    - {center: [-2.8, 2.6, -23], size: [0.8, 2, 0.06], color: *blue}
    - {center: [2.8, 2.6, -23], size: [0.8, 2, 0.06], color: *blue}
    - {center: [5, 2.6, -23], size: [0.8, 2, 0.06], color: *blue}
    - {name: altar, center: [0, 0.6, -29.8], size: [2.4, 1, 1], color: *stone}
    - {center: [-3.6, 0.4, -26.5], size: [3.6, 0.6, 0.6], color: *timber}
    - {center: [3.6, 0.4, -26.5], size: [3.6, 0.6, 0.6], color: *timber}
    - {name: bell tower, center: [8.6, 6, -27], size: [4.2, 12, 4.2], color: *stone}
    - {center: [8.6, 10.3, -27], size: [1.2, 1.8, 4.3], color: *timber}
    - {center: [8.6, 12, -27], size: [4.6, 3.3, 3.3], rotation: [45, 0, 0], color: *slate}
    - {center: [8.6, 12, -27], size: [3.3, 3.3, 4.6], rotation: [0, 0, 45], color: *slate}

    # The smithy.
    - {name: smithy floor, center: [22, 0.05, -10], size: [8.9, 0.1, 5.9], rotation: [0, -25, 0], color: *plank}
    - {name: smithy back wall, center: [23.2, 1.7, -12.58], size: [9, 3.4, 0.3], rotation: [0, -25, 0], color: *stone}
    - {center: [23.51, 1.7, -6.15], size: [3, 3.4, 0.3], rotation: [0, -25, 0], color: *stone}
    - {center: [18.08, 1.7, -8.68], size: [3, 3.4, 0.3], rotation: [0, -25, 0], color: *stone}
    - {name: smithy lintel, center: [20.8, 2.9, -7.42], size: [3, 1, 0.3], rotation: [0, -25, 0], color: *timber}
    - {center: [25.94, 1.7, -8.16], size: [0.3, 3.4, 5.4], rotation: [0, -25, 0], color: *stone}
    - {center: [25.94, 3.4, -8.16], size: [0.26, 4.24, 4.24], rotation: [45, -25, 0], color: *stone}
    - {center: [18.06, 1.7, -11.84], size: [0.3, 3.4, 5.4], rotation: [0, -25, 0], color: *stone}
    - {center: [18.06, 3.4, -11.84], size: [0.26, 4.24, 4.24], rotation: [45, -25, 0], color: *stone}
    - {center: [21.28, 4.82, -8.46], size: [9.8, 0.18, 4.97], rotation: [45, -25, 0], color: *slate}
    - {center: [22.72, 4.82, -11.54], size: [9.8, 0.18, 4.97], rotation: [-45, -25, 0], color: *slate}
    - {name: forge, center: [25.44, 3.6, -10.27], size: [1.4, 7.2, 1.4], rotation: [0, -25, 0], color: *darkstone}
    - {name: anvil, center: [21.35, 0.5, -10.97], size: [1, 0.8, 0.5], rotation: [0, -25, 0], color: *slate}

    # Houses: walls, a box on its edge for each gable, two roof slabs, windows and a beam. Those without a door under
    # `doors` are one solid block.
    - {name: baker's house, center: [-11.88, 1.7, 13.29], size: [7, 3.4, 0.2], rotation: [0, 97, 0], color: *plaster}
    - {center: [-6.81, 1.7, 15.19], size: [2, 3.4, 0.2], rotation: [0, 97, 0], color: *plaster}
    - {center: [-7.3, 1.7, 11.22], size: [4, 3.4, 0.2], rotation: [0, 97, 0], color: *plaster}
    - {center: [-7, 2.75, 13.7], size: [1, 1.3, 0.2], rotation: [0, 97, 0], color: *plaster}
    - {center: [-9.09, 1.7, 16.37], size: [0.2, 3.4, 4.6], rotation: [0, 97, 0], color: *plaster}
    - {center: [-9.09, 3.4, 16.37], size: [0.16, 3.54, 3.54], rotation: [45, 97, 0], color: *plaster}
    - {center: [-9.91, 1.7, 9.63], size: [0.2, 3.4, 4.6], rotation: [0, 97, 0], color: *plaster}
    - {center: [-9.91, 3.4, 9.63], size: [0.16, 3.54, 3.54], rotation: [45, 97, 0], color: *plaster}
    - {center: [-8.06, 4.57, 12.82], size: [7.8, 0.18, 4.26], rotation: [45, 97, 0], color: *tile}
    - {center: [-10.94, 4.57, 13.18], size: [7.8, 0.18, 4.26], rotation: [-45, 97, 0], color: *tile}
    - {center: [-12.05, 1.7, 11.9], size: [1.1, 0.9, 0.3], rotation: [0, 97, 0], color: *slate}
    - {center: [-7.29, 1.7, 11.32], size: [1.1, 0.9, 0.3], rotation: [0, 97, 0], color: *slate}
    - {center: [-10.5, 5.9, 10.6], size: [0.7, 1.8, 0.7], rotation: [0, 97, 0], color: *darkstone}
    - {center: [-9.5, 4.15, 13], size: [7.06, 0.8, 0.7], rotation: [0, 97, 0], color: *slate}
    - {center: [-9.5, 3.2, 13], size: [7.1, 0.22, 5.1], rotation: [0, 97, 0], color: *timber}

    - {name: weaver's house, center: [12.12, 2.3, 12.63], size: [7, 4.6, 0.2], rotation: [0, -82, 0], color: &rose "#d9a38f"}
    - {center: [6.53, 2.3, 10.89], size: [2, 4.6, 0.2], rotation: [0, -82, 0], color: *rose}
    - {center: [7.08, 2.3, 14.85], size: [4, 4.6, 0.2], rotation: [0, -82, 0], color: *rose}
    - {center: [6.74, 3.35, 12.38], size: [1, 2.5, 0.2], rotation: [0, -82, 0], color: *rose}
    - {center: [9.03, 2.3, 9.63], size: [0.2, 4.6, 5.1], rotation: [0, -82, 0], color: *rose}
    - {center: [9.03, 4.6, 9.63], size: [0.16, 3.89, 3.89], rotation: [45, -82, 0], color: *rose}
    - {center: [9.97, 2.3, 16.37], size: [0.2, 4.6, 5.1], rotation: [0, -82, 0], color: *rose}
    - {center: [9.97, 4.6, 16.37], size: [0.16, 3.89, 3.89], rotation: [45, -82, 0], color: *rose}
    - {center: [7.94, 5.89, 13.22], size: [7.8, 0.18, 4.61], rotation: [45, -82, 0], color: *slate}
    - {center: [11.06, 5.89, 12.78], size: [7.8, 0.18, 4.61], rotation: [-45, -82, 0], color: *slate}
    - {center: [12.32, 1.7, 14.02], size: [1.1, 0.9, 0.3], rotation: [0, -82, 0], color: *slate}
    - {center: [7.07, 1.7, 14.76], size: [1.1, 0.9, 0.3], rotation: [0, -82, 0], color: *slate}
    - {center: [9.5, 5.35, 13], size: [7.06, 0.8, 0.7], rotation: [0, -82, 0], color: *slate}
    - {center: [9.5, 4.4, 13], size: [7.1, 0.22, 5.6], rotation: [0, -82, 0], color: *timber}

    - {name: toll house, center: [-9.5, 1.5, 30], size: [6, 3, 5], rotation: [0, 84, 0], color: *stone}
    - {center: [-9.5, 3, 30], size: [5.96, 3.54, 3.54], rotation: [45, 84, 0], color: *stone}
    - {center: [-8.06, 4.17, 30.15], size: [6.8, 0.18, 4.26], rotation: [45, 84, 0], color: *tile}
    - {center: [-10.94, 4.17, 29.85], size: [6.8, 0.18, 4.26], rotation: [-45, 84, 0], color: *tile}
    - {center: [-7.12, 1.05, 31.26], size: [1.1, 2.1, 0.12], rotation: [0, 84, 0], color: *timber}
    - {center: [-9.35, 1.7, 28.61], size: [1.1, 0.9, 5.1], rotation: [0, 84, 0], color: *slate}
    - {center: [-9.5, 3.75, 30], size: [6.06, 0.8, 0.7], rotation: [0, 84, 0], color: *slate}
    - {center: [-9.5, 2.8, 30], size: [6.1, 0.22, 5.1], rotation: [0, 84, 0], color: *timber}

    - {name: cooper's house, center: [12.86, 1.6, 29.42], size: [6, 3.2, 0.2], rotation: [0, -100, 0], color: *ochre}
    - {center: [8.53, 1.6, 26.37], size: [1.5, 3.2, 0.2], rotation: [0, -100, 0], color: *ochre}
    - {center: [7.92, 1.6, 29.81], size: [3.5, 3.2, 0.2], rotation: [0, -100, 0], color: *ochre}
    - {center: [8.31, 2.65, 27.6], size: [1, 1.1, 0.2], rotation: [0, -100, 0], color: *ochre}
    - {center: [11, 1.6, 26.14], size: [0.2, 3.2, 4.6], rotation: [0, -100, 0], color: *ochre}
    - {center: [11, 3.2, 26.14], size: [0.16, 3.54, 3.54], rotation: [45, -100, 0], color: *ochre}
    - {center: [10, 1.6, 31.86], size: [0.2, 3.2, 4.6], rotation: [0, -100, 0], color: *ochre}
    - {center: [10, 3.2, 31.86], size: [0.16, 3.54, 3.54], rotation: [45, -100, 0], color: *ochre}
    - {center: [9.07, 4.37, 28.75], size: [6.8, 0.18, 4.26], rotation: [45, -100, 0], color: &thatch "#c7a552"}
    - {center: [11.93, 4.37, 29.25], size: [6.8, 0.18, 4.26], rotation: [-45, -100, 0], color: *thatch}
    - {center: [12.62, 1.7, 30.8], size: [1.1, 0.9, 0.3], rotation: [0, -100, 0], color: *slate}
    - {center: [7.89, 1.7, 29.96], size: [1.1, 0.9, 0.3], rotation: [0, -100, 0], color: *slate}
    - {center: [10.5, 3.95, 29], size: [6.06, 0.8, 0.7], rotation: [0, -100, 0], color: *slate}
    - {center: [10.5, 3, 29], size: [6.1, 0.22, 5.1], rotation: [0, -100, 0], color: *timber}

    - {name: miller's house, center: [-19.45, 2.3, 10.09], size: [8, 4.6, 0.2], rotation: [0, 192, 0], color: *plaster}
    - {center: [-17.86, 2.3, 4.34], size: [2.5, 4.6, 0.2], rotation: [0, 192, 0], color: *plaster}
    - {center: [-22.26, 2.3, 5.27], size: [4.5, 4.6, 0.2], rotation: [0, 192, 0], color: *plaster}
    - {center: [-19.57, 3.35, 4.7], size: [1, 2.5, 0.2], rotation: [0, 192, 0], color: *plaster}
    - {center: [-16.19, 2.3, 6.69], size: [0.2, 4.6, 5.1], rotation: [0, 192, 0], color: *plaster}
    - {center: [-16.19, 4.6, 6.69], size: [0.16, 3.89, 3.89], rotation: [45, 192, 0], color: *plaster}
    - {center: [-23.81, 2.3, 8.31], size: [0.2, 4.6, 5.1], rotation: [0, 192, 0], color: *plaster}
    - {center: [-23.81, 4.6, 8.31], size: [0.16, 3.89, 3.89], rotation: [45, 192, 0], color: *plaster}
    - {center: [-20.33, 5.89, 5.96], size: [8.8, 0.18, 4.61], rotation: [45, 192, 0], color: *slate}
    - {center: [-19.67, 5.89, 9.04], size: [8.8, 0.18, 4.61], rotation: [-45, 192, 0], color: *slate}
    - {center: [-20.82, 1.7, 10.38], size: [1.1, 0.9, 0.3], rotation: [0, 192, 0], color: *slate}
    - {center: [-21.92, 1.7, 5.2], size: [1.1, 0.9, 0.3], rotation: [0, 192, 0], color: *slate}
    - {center: [-22.79, 7.35, 8.81], size: [0.7, 1.8, 0.7], rotation: [0, 192, 0], color: *darkstone}
    - {center: [-20, 5.35, 7.5], size: [8.06, 0.8, 0.7], rotation: [0, 192, 0], color: *slate}
    - {center: [-20, 4.4, 7.5], size: [8.1, 0.22, 5.6], rotation: [0, 192, 0], color: *timber}

    - {name: potter's house, center: [-30, 1.5, 10], size: [6.5, 3, 5], rotation: [0, 160, 0], color: *rose}
    - {center: [-30, 3, 10], size: [6.46, 3.54, 3.54], rotation: [45, 160, 0], color: *rose}
    - {center: [-29.5, 4.17, 8.64], size: [7.3, 0.18, 4.26], rotation: [45, 160, 0], color: *thatch}
    - {center: [-30.5, 4.17, 11.36], size: [7.3, 0.18, 4.26], rotation: [-45, 160, 0], color: *thatch}
    - {center: [-28.21, 1.05, 7.99], size: [1.1, 2.1, 0.12], rotation: [0, 160, 0], color: *timber}
    - {center: [-31.32, 1.7, 9.52], size: [1.1, 0.9, 5.1], rotation: [0, 160, 0], color: *slate}
    - {center: [-30, 3.75, 10], size: [6.56, 0.8, 0.7], rotation: [0, 160, 0], color: *slate}
    - {center: [-30, 2.8, 10], size: [6.6, 0.22, 5.1], rotation: [0, 160, 0], color: *timber}

    - {name: barn, center: [-27, 1.8, 27], size: [10, 3.6, 6.5], rotation: [0, 125, 0], color: *plank}
    - {center: [-27, 3.6, 27], size: [9.96, 4.6, 4.6], rotation: [45, 125, 0], color: *plank}
    - {center: [-25.51, 5.14, 25.95], size: [10.8, 0.18, 5.32], rotation: [45, 125, 0], color: *thatch}
    - {center: [-28.49, 5.14, 28.05], size: [10.8, 0.18, 5.32], rotation: [-45, 125, 0], color: *thatch}
    - {center: [-23.76, 1.05, 25.96], size: [1.1, 2.1, 0.12], rotation: [0, 125, 0], color: *timber}
    - {center: [-27.8, 1.7, 25.85], size: [1.1, 0.9, 6.6], rotation: [0, 125, 0], color: *slate}
    - {center: [-27, 4.35, 27], size: [10.06, 0.8, 0.7], rotation: [0, 125, 0], color: *slate}
    - {center: [-27, 3.4, 27], size: [10.1, 0.22, 6.6], rotation: [0, 125, 0], color: *timber}

    - {name: tailor's house, center: [19.5, 1.7, 9.35], size: [7, 3.4, 0.2], rotation: [0, 168, 0], color: *plaster}
    - {center: [22.95, 1.7, 5.17], size: [2, 3.4, 0.2], rotation: [0, 168, 0], color: *plaster}
    - {center: [19.03, 1.7, 4.34], size: [4, 3.4, 0.2], rotation: [0, 168, 0], color: *plaster}
    - {center: [21.48, 2.75, 4.86], size: [1, 1.3, 0.2], rotation: [0, 168, 0], color: *plaster}
    - {center: [23.33, 1.7, 7.71], size: [0.2, 3.4, 4.6], rotation: [0, 168, 0], color: *plaster}
    - {center: [23.33, 3.4, 7.71], size: [0.16, 3.54, 3.54], rotation: [45, 168, 0], color: *plaster}
    - {center: [16.67, 1.7, 6.29], size: [0.2, 3.4, 4.6], rotation: [0, 168, 0], color: *plaster}
    - {center: [16.67, 3.4, 6.29], size: [0.16, 3.54, 3.54], rotation: [45, 168, 0], color: *plaster}
    - {center: [20.3, 4.57, 5.58], size: [7.8, 0.18, 4.26], rotation: [45, 168, 0], color: *tile}
    - {center: [19.7, 4.57, 8.42], size: [7.8, 0.18, 4.26], rotation: [-45, 168, 0], color: *tile}
    - {center: [18.13, 1.7, 9.06], size: [1.1, 0.9, 0.3], rotation: [0, 168, 0], color: *slate}
    - {center: [19.13, 1.7, 4.36], size: [1.1, 0.9, 0.3], rotation: [0, 168, 0], color: *slate}
    - {center: [20, 4.15, 7], size: [7.06, 0.8, 0.7], rotation: [0, 168, 0], color: *slate}
    - {center: [20, 3.2, 7], size: [7.1, 0.22, 5.1], rotation: [0, 168, 0], color: *timber}

    - {name: mason's house, center: [30, 2.2, 10], size: [7, 4.4, 5], rotation: [0, 205, 0], color: *ochre}
    - {center: [30, 4.4, 10], size: [6.96, 3.54, 3.54], rotation: [45, 205, 0], color: *ochre}
    - {center: [29.39, 5.57, 8.69], size: [7.8, 0.18, 4.26], rotation: [45, 205, 0], color: *slate}
    - {center: [30.61, 5.57, 11.31], size: [7.8, 0.18, 4.26], rotation: [-45, 205, 0], color: *slate}
    - {center: [29.85, 1.05, 7.31], size: [1.1, 2.1, 0.12], rotation: [0, 205, 0], color: *timber}
    - {center: [28.73, 1.7, 10.59], size: [1.1, 0.9, 5.1], rotation: [0, 205, 0], color: *slate}
    - {center: [28.03, 6.9, 11.69], size: [0.7, 1.8, 0.7], rotation: [0, 205, 0], color: *darkstone}
    - {center: [30, 5.15, 10], size: [7.06, 0.8, 0.7], rotation: [0, 205, 0], color: *slate}
    - {center: [30, 4.2, 10], size: [7.1, 0.22, 5.1], rotation: [0, 205, 0], color: *timber}

    - {name: farmhouse, center: [27, 1.7, 28], size: [9, 3.4, 6], rotation: [0, -130, 0], color: *plaster}
    - {center: [27, 3.4, 28], size: [8.96, 4.24, 4.24], rotation: [45, -130, 0], color: *plaster}
    - {center: [25.7, 4.82, 26.91], size: [9.8, 0.18, 4.97], rotation: [45, -130, 0], color: *thatch}
    - {center: [28.3, 4.82, 29.09], size: [9.8, 0.18, 4.97], rotation: [-45, -130, 0], color: *thatch}
    - {center: [25.34, 1.05, 25.31], size: [1.1, 2.1, 0.12], rotation: [0, -130, 0], color: *timber}
    - {center: [26.1, 1.7, 29.07], size: [1.1, 0.9, 6.1], rotation: [0, -130, 0], color: *slate}
    - {center: [25.29, 6.4, 31.13], size: [0.7, 1.8, 0.7], rotation: [0, -130, 0], color: *darkstone}
    - {center: [27, 4.15, 28], size: [9.06, 0.8, 0.7], rotation: [0, -130, 0], color: *slate}
    - {center: [27, 3.2, 28], size: [9.1, 0.22, 6.1], rotation: [0, -130, 0], color: *timber}

    - {name: priest's house, center: [-15, 1.6, -27], size: [7, 3.2, 5], rotation: [0, 28, 0], color: *rose}
    - {center: [-15, 3.2, -27], size: [6.96, 3.54, 3.54], rotation: [45, 28, 0], color: *rose}
    - {center: [-14.32, 4.37, -25.72], size: [7.8, 0.18, 4.26], rotation: [45, 28, 0], color: *tile}
    - {center: [-15.68, 4.37, -28.28], size: [7.8, 0.18, 4.26], rotation: [-45, 28, 0], color: *tile}
    - {center: [-14.71, 1.05, -24.32], size: [1.1, 2.1, 0.12], rotation: [0, 28, 0], color: *timber}
    - {center: [-13.76, 1.7, -27.66], size: [1.1, 0.9, 5.1], rotation: [0, 28, 0], color: *slate}
    - {center: [-15, 3.95, -27], size: [7.06, 0.8, 0.7], rotation: [0, 28, 0], color: *slate}
    - {center: [-15, 3, -27], size: [7.1, 0.22, 5.1], rotation: [0, 28, 0], color: *timber}

    - {name: barracks, center: [-27, 1.8, -27], size: [9, 3.6, 5.5], rotation: [0, 52, 0], color: *stone}
    - {center: [-27, 3.6, -27], size: [8.96, 3.89, 3.89], rotation: [45, 52, 0], color: *stone}
    - {center: [-25.76, 4.89, -26.03], size: [9.8, 0.18, 4.61], rotation: [45, 52, 0], color: *slate}
    - {center: [-28.24, 4.89, -27.97], size: [9.8, 0.18, 4.61], rotation: [-45, 52, 0], color: *slate}
    - {center: [-25.45, 1.05, -24.52], size: [1.1, 2.1, 0.12], rotation: [0, 52, 0], color: *timber}
    - {center: [-26.14, 1.7, -28.1], size: [1.1, 0.9, 5.6], rotation: [0, 52, 0], color: *slate}
    - {center: [-27, 4.35, -27], size: [9.06, 0.8, 0.7], rotation: [0, 52, 0], color: *slate}
    - {center: [-27, 3.4, -27], size: [9.1, 0.22, 5.6], rotation: [0, 52, 0], color: *timber}

    - {name: manor, center: [21, 2.75, -27], size: [10, 5.5, 6.5], rotation: [0, -18, 0], color: *plaster}
    - {center: [21, 5.5, -27], size: [9.96, 4.6, 4.6], rotation: [45, -18, 0], color: *plaster}
    - {center: [20.44, 7.04, -25.26], size: [10.8, 0.18, 5.32], rotation: [45, -18, 0], color: *tile}
    - {center: [21.56, 7.04, -28.74], size: [10.8, 0.18, 5.32], rotation: [-45, -18, 0], color: *tile}
    - {center: [19.04, 1.05, -24.22], size: [1.1, 2.1, 0.12], rotation: [0, -18, 0], color: *timber}
    - {center: [22.33, 1.7, -26.57], size: [1.1, 0.9, 6.6], rotation: [0, -18, 0], color: *slate}
    - {center: [25.02, 8.75, -26.43], size: [0.7, 1.8, 0.7], rotation: [0, -18, 0], color: *darkstone}
    - {center: [21, 6.25, -27], size: [10.06, 0.8, 0.7], rotation: [0, -18, 0], color: *slate}
    - {center: [21, 5.3, -27], size: [10.1, 0.22, 6.6], rotation: [0, -18, 0], color: *timber}

    - {name: widow's house, center: [31, 1.4, -19], size: [6, 2.8, 4.5], rotation: [0, -65, 0], color: *ochre}
    - {center: [31, 2.8, -19], size: [5.96, 3.18, 3.18], rotation: [45, -65, 0], color: *ochre}
    - {center: [29.8, 3.84, -18.44], size: [6.8, 0.18, 3.91], rotation: [45, -65, 0], color: *thatch}
    - {center: [32.2, 3.84, -19.56], size: [6.8, 0.18, 3.91], rotation: [-45, -65, 0], color: *thatch}
    - {center: [28.54, 1.05, -18.96], size: [1.1, 2.1, 0.12], rotation: [0, -65, 0], color: *timber}
    - {center: [31.59, 1.7, -17.73], size: [1.1, 0.9, 4.6], rotation: [0, -65, 0], color: *slate}
    - {center: [31, 3.55, -19], size: [6.06, 0.8, 0.7], rotation: [0, -65, 0], color: *slate}
    - {center: [31, 2.6, -19], size: [6.1, 0.22, 4.6], rotation: [0, -65, 0], color: *timber}

    # Vegetable beds, low enough to step over, and crates, which are not.
    - {center: [21, 0.08, 15.5], size: [8, 0.16, 0.8], rotation: [0, 12, 0], color: &crops "#9cb84a"}
    - {center: [21.35, 0.08, 17], size: [8, 0.16, 0.8], rotation: [0, 12, 0], color: *crops}
    - {center: [21.7, 0.08, 18.5], size: [8, 0.16, 0.8], rotation: [0, 12, 0], color: *crops}
    - {center: [22.05, 0.08, 20], size: [8, 0.16, 0.8], rotation: [0, 12, 0], color: *crops}
    - {name: crates, center: [-4.8, 0.5, 8.2], size: [1, 1, 1], rotation: [0, 20, 0], color: *plank}
    - {center: [-6, 0.4, 7.9], size: [0.8, 0.8, 0.8], rotation: [0, -15, 0], color: *plank}
    - {name: cart, center: [6, 0.6, 47], size: [1.6, 1.2, 3], rotation: [0, 25, 0], color: *timber}

    # Trees: a trunk and a crown.
    - {center: [-23, 1.6, 17], size: [0.5, 3.2, 0.5], color: *timber}
    - {center: [-23, 4.38, 17], size: [2.6, 2.6, 2.6], rotation: [35, 0, 30], color: *leaves}
    - {center: [-33, 1.6, 20], size: [0.5, 3.2, 0.5], color: *timber}
    - {center: [-33, 4.7, 20], size: [3, 3, 3], rotation: [35, 37, 30], color: *leaves}
    - {center: [33, 1.6, 19], size: [0.5, 3.2, 0.5], color: *timber}
    - {center: [33, 5.02, 19], size: [3.4, 3.4, 3.4], rotation: [35, 74, 30], color: *leaves}
    - {center: [-8, 1.6, -19], size: [0.5, 3.2, 0.5], color: *timber}
    - {center: [-8, 4.38, -19], size: [2.6, 2.6, 2.6], rotation: [35, 21, 30], color: *leaves}
    - {center: [12, 1.6, -18], size: [0.5, 3.2, 0.5], color: *timber}
    - {center: [12, 4.7, -18], size: [3, 3, 3], rotation: [35, 58, 30], color: *leaves}
    - {center: [32, 1.6, -32], size: [0.5, 3.2, 0.5], color: *timber}
    - {center: [32, 5.02, -32], size: [3.4, 3.4, 3.4], rotation: [35, 5, 30], color: *leaves}
    - {center: [17, 1.6, 26], size: [0.5, 3.2, 0.5], color: *timber}
    - {center: [17, 4.38, 26], size: [2.6, 2.6, 2.6], rotation: [35, 42, 30], color: *leaves}
    - {center: [-14, 1.6, 47], size: [0.5, 3.2, 0.5], color: *timber}
    - {center: [-14, 4.7, 47], size: [3, 3, 3], rotation: [35, 79, 30], color: *leaves}
    - {center: [17, 1.6, 48], size: [0.5, 3.2, 0.5], color: *timber}
    - {center: [17, 5.02, 48], size: [3.4, 3.4, 3.4], rotation: [35, 26, 30], color: *leaves}
    - {center: [-28, 1.6, 45], size: [0.5, 3.2, 0.5], color: *timber}
    - {center: [-28, 4.38, 45], size: [2.6, 2.6, 2.6], rotation: [35, 63, 30], color: *leaves}

# Whoever comes to one of these opens it, and it shuts behind them.
doors:
  inn door: {center: [-19.85, 1.25, -8.85], size: [1.8, 2.3, 0.08], rotation: [0, 20, 0], color: *timber, opens_for: all}
  baker's door: {center: [-7, 1.05, 13.7], size: [1, 2.1, 0.08], rotation: [0, 97, 0], color: *timber, opens_for: all}
  weaver's door: {center: [6.74, 1.05, 12.38], size: [1, 2.1, 0.08], rotation: [0, -82, 0], color: *timber, opens_for: all}
  cooper's door: {center: [8.31, 1.05, 27.6], size: [1, 2.1, 0.08], rotation: [0, -100, 0], color: *timber, opens_for: all}
  miller's door: {center: [-19.57, 1.05, 4.7], size: [1, 2.1, 0.08], rotation: [0, 192, 0], color: *timber, opens_for: all}
  tailor's door: {center: [21.48, 1.05, 4.86], size: [1, 2.1, 0.08], rotation: [0, 168, 0], color: *timber, opens_for: all}

# In the inn.
seats:
  bar:
    places:
      - {at: [-24.27, 0.1, -12.94], facing: -70}
      - {at: [-23.93, 0.1, -12], facing: -70}
      - {at: [-23.58, 0.1, -11.06], facing: -70}
    queue:
      - [-22.32, 0.1, -10.35]
      - [-22.55, 0.1, -9.52]
      - [-22.9, 0.1, -8.75]
      - [-23.72, 0.1, -8.35]
      - [-24.6, 0.1, -8.14]
    patience: 20
  table:
    places:
      - {at: [-19.74, 0.1, -12.35], facing: -160}
      - {at: [-18.93, 0.1, -12.65], facing: -160}
      - {at: [-18.11, 0.1, -12.95], facing: -160}
      - {at: [-17.29, 0.1, -13.24], facing: -160}
      - {at: [-20.36, 0.1, -14.04], facing: 20}
      - {at: [-19.54, 0.1, -14.34], facing: 20}
      - {at: [-18.72, 0.1, -14.64], facing: 20}
      - {at: [-17.91, 0.1, -14.93], facing: 20}
    patience: 2

gaits:
  walk: {keep_right: 0.3}
  march: {margin: 0.2, turn_radius: 0.5, acceleration: 3}
  run: {turn_radius: 1.5, acceleration: 5, turn_rate: 540}
  cart: {margin: 0.3, acceleration: 0.6, turn_rate: 90, least_turn_radius: 1.2}

bodies:
  default: {slope: 40} # The roofs, at 45 degrees, are not ground.
  carter: {radius: 0.6, step: 0.4, slope: 30} # With a handcart.

clock: {day: 1440, start: "9:30"} # A minute an hour.

routes:
  # Round the top of the wall.
  wall-walk:
    lanes: 2
    stops:
      - {at: [0, 4, 37.8], wait: 4, event: salute, facing: 0}
      - {at: [37.8, 4.1, 37.8], wait: 2, facing: 45}
      - {at: [37.8, 4.1, -37.8], wait: 2, facing: 135}
      - {at: [-37.8, 4.1, -37.8], wait: 2, facing: -135}
      - {at: [-37.8, 4.1, 37.8], wait: 2, facing: -45}

  # From the barracks once, and then round and round: up the ramp, along the wall, down the stairs.
  relief:
    loop_from: 1
    stops:
      - [-24.7, 0, -23.9]
      - {at: [-30, 0, -2], wait: 3, event: muster}
      - [-37.8, 4, 0]
      - {at: [-6, 4, 37.8], wait: 5, event: report}
      - [4, 0, 33]
      - [-2, 0, 4]

  # To and fro before the gate.
  sentry:
    mode: ping-pong
    stops:
      - {at: [-6, 0, 44.5], wait: 6, event: about-turn, facing: 0}
      - {at: [3.5, 0, 44.5], wait: 6, event: about-turn, facing: 0}

  # Once round the stalls, and to the well.
  market:
    lanes: 3
    lane_spacing: 0.5
    stops:
      - {at: [-7.6, 0, -9.3], wait: 5, facing: -145}
      - {at: [7.6, 0, -9.3], wait: 4, facing: 145}
      - {at: [8.5, 0, -6], wait: 3, facing: 90}
      - {at: [7.5, 0, 1.4], wait: 5, facing: 40}
      - {at: [1, 0, -1.7], wait: 6}
      - {at: [-7.5, 0, 1.4], wait: 4, facing: -40}
      - {at: [-8.5, 0, -5], wait: 3, facing: -90}

  # In at the gate, to market and the inn, and out again.
  trade:
    lanes: 2
    stops:
      - {at: [-1.5, 0, 52], wait: 8}
      - {at: [-1.5, 0, 38], wait: 2, event: pay-toll, value: 2}
      - {at: [-4, 0, -1], wait: 10, event: unload}
      - {at: [-18.9, 0, -6.4], wait: 6, hours: [11, 22]} # Only while the inn is open.
      - [3, 0, 3]
      - [1.5, 0, 38]
      - [1.5, 0, 52]

  # The carts go round the well, and turn in the field before the gate.
  haulage:
    stops:
      - {at: [-1.5, 0, 38], wait: 2, event: pay-toll, value: 5}
      - {at: [-4.5, 0, -3], wait: 10, event: unload}
      - [0, 0, -9]
      - [4.5, 0, -3]
      - [1.5, 0, 38]
      - [1.5, 0, 47]
      - {at: [-3, 0, 52], wait: 8}
      - [-6, 0, 48.5]

  # Over the high street and back.
  bridge:
    lanes: 2
    lane_spacing: 0.4
    stops:
      - {at: [-22.9, 0, 25.4], wait: 5}
      - [-19, 0, 21.5]
      - {at: [0, 3, 21.5], wait: 2}
      - [13, 0, 21.5]
      - {at: [24.6, 0, 24.7], wait: 5}
      - [13, 0, 22.5]
      - [0, 3, 22.5]
      - [-19, 0, 22.5]

  # From the east side of town to the chapel.
  worship:
    lanes: 3
    stops:
      - {at: [29.4, 0, 6.4], wait: 8}
      - {at: [21.7, 0, 3.8], wait: 2}
      - [4, 0, -12]
      - {at: [0, 0.1, -27], spread: 2.5, wait: 12, event: pray, facing: 180}
      - {at: [18.7, 0, -23.3], wait: 3}
      - {at: [27.6, 0, -18.5], wait: 3}

  # From the west side to the inn.
  evening:
    lanes: 3
    stops:
      - {at: [-27.9, 0, 7.1], wait: 6}
      - {at: [-19.8, 0, 3.6], wait: 2}
      - {seats: bar, wait: 8, event: order-ale}
      - {seats: table, wait: 25}
      - [-14, 0, -1]

  # Calls at the workshops.
  errands:
    lanes: 4
    stops:
      - {at: [-5.9, 0, 13.6], wait: 4}
      - {at: [-6.1, 0, 31.4], wait: 3}
      - {at: [7.2, 0, 27.4], wait: 4}
      - {at: [5.6, 0, 12.5], wait: 4}
      - {at: [21.9, 0.1, -8.7], wait: 6}
      - {at: [-14.2, 0, -23.4], wait: 3}
      - [-5, 0, -7]

  # From the farm to the well.
  water:
    lanes: 2
    mode: ping-pong
    stops:
      - {at: [19, 0, 13.5], wait: 8}
      - {at: [2.3, 0, -3], wait: 6, event: draw-water}

  # Between the anvil and the bellows.
  forge:
    mode: ping-pong
    stops:
      - {at: [21.8, 0.1, -11.9], wait: 6, event: hammer}
      - {at: [24, 0.1, -10.8], wait: 3, event: bellows}

  # With a lantern, through the empty streets.
  night-round:
    lanes: 2
    stops:
      - {at: [0, 0, 34], wait: 4, facing: 0}
      - [3, 0, 3]
      - {at: [21.7, 0, 2], wait: 2}
      - {at: [0, 0, -15], wait: 4, event: all-is-well}
      - {at: [-19.8, 0, 1.5], wait: 2}
      - [-2, 0, 4]

  # Children chase each other round the well.
  tag:
    lanes: 2
    stops:
      - [3.5, 0, -4]
      - [1.5, 0, -7.5]
      - [-3, 0, -6.5]
      - [-3.5, 0, -2]
      - [0.5, 0, 0]

  # A message for the manor. The route ends there.
  dispatch:
    mode: once
    stops:
      - [0, 0, 50]
      - {at: [0, 0, 36], wait: 3, event: show-seal}
      - {at: [18.7, 0, -23.3], event: deliver}

# From each hour, a route to walk or a place to stand. Where a house is solid, home is before its door.
schedules:
  # The watches take turns on the wall.
  day-watch:
    "5:00": wall-walk
    "18:00": night-round
    "23:00": &barracks {at: [-23.4, 0, -22.9], spread: 3, facing: 52}
  night-watch:
    "6:00": *barracks
    "13:00": sentry
    "17:00": wall-walk
  gate-watch:
    "5:00": sentry
    "13:00": {at: [0, 3, 21.5], facing: 0, event: take-post}
    "19:00": {at: [0, 0, 36], facing: 0, event: bar-the-gate}

  # Each stallholder stands behind a counter by day.
  baker:
    "6:00": {at: [-9.2, 0, -11.5], facing: 35, event: open-stall, value: 1}
    "16:00": &bakers {at: [-9.8, 0, 13.04], spread: 3.1, event: home}
  weaver:
    "7:30": {at: [9.2, 0, -11.5], facing: -35, event: open-stall, value: 2}
    "18:00": &weavers {at: [9.8, 0, 12.96], spread: 3.1, event: home}
  tailor:
    "8:00": {at: [11.2, 0, -6], facing: -90, event: open-stall, value: 3}
    "18:00": &tailors {at: [19.94, 0, 7.29], spread: 3.1, event: home}
  cooper:
    "7:00": {at: [9.3, 0, 3.4], facing: -140, event: open-stall, value: 4}
    "17:30": evening
    "21:30": &coopers {at: [10.8, 0, 29.05], spread: 2.6, event: home}
  potter:
    "7:30": {at: [-9.3, 0, 3.4], facing: 140, event: open-stall, value: 5}
    "18:30": &potters {at: [-27.4, 0, 5.6], spread: 3, event: home}
  miller:
    "7:00": {at: [-11.2, 0, -5], facing: 90, event: open-stall, value: 6}
    "17:00": &millers {at: [-19.94, 0, 7.79], spread: 3.6, event: home}
  smith: {"6:30": forge, "18:00": evening, "22:00": &masons {at: [28.6, 0, 4.8], spread: 3, event: home}}
  pedlar: {"6:30": trade, "19:00": {at: [-18, 0, -4.5], spread: 4}} # They camp before the inn.

  # The households.
  bakers: {"6:00": errands, "13:00": market, "19:00": *bakers}
  weavers: {"7:00": market, "14:00": worship, "20:00": *weavers}
  tailors: {"7:00": market, "13:00": errands, "19:30": *tailors}
  coopers: {"6:30": errands, "17:00": evening, "22:00": *coopers}
  potters: {"6:30": evening, "12:00": market, "19:00": *potters}
  millers: {"6:00": errands, "16:00": evening, "21:30": *millers}
  masons: {"6:30": worship, "12:00": market, "17:00": evening, "22:00": *masons}
  farmers: {"5:00": bridge, "19:00": {at: [24.6, 0, 24.7], spread: 4}}
  cottagers: {"5:30": bridge, "16:00": evening, "21:00": {at: [-22.9, 0, 25.4], spread: 4}}
  servants: {"6:00": water, "14:00": errands, "20:00": {at: [18.7, 0, -23.3], spread: 4}}
  brethren: {"5:00": worship, "20:00": {at: [-14.2, 0, -23.4], spread: 4}}
  children: {"7:30": tag, "18:00": {at: [27.6, 0, -18.5], spread: 4}}

# A `delay` strings a crowd out, so that it does not set off as one.
npcs:
  # Guards.
  - {name: watch, schedule: day-watch, speed: 1.3, speed_spread: 0.05, count: 24, delay: 230, gait: march}
  - {name: night-watch, schedule: night-watch, speed: 1.3, speed_spread: 0.05, count: 10, delay: 200, gait: march}
  - {name: relief-guard, route: relief, speed: 1.5, count: 12, gait: march}
  - {name: sentry, schedule: gate-watch, speed: 0.9, count: 2, delay: 16, gait: march, solid: true, watch: 6}
  - {name: captain, route: relief, speed: 1.7, start: 1, noclip: false, gait: march} # He collides, like a player.
  - {name: well-guard, position: [2.4, 0, 6.5], facing: 0, gait: march, solid: true, watch: 6}

  # Merchants.
  - {name: carter, route: haulage, speed: 0.9, count: 10, body: carter, gait: cart, solid: true}
  - {name: pedlar, schedule: pedlar, speed: 1.3, speed_spread: 0.15, count: 24, delay: 120, gait: walk, solid: true}
  - {name: bread-merchant, schedule: baker, speed: 1, gait: walk, solid: true}
  - {name: cloth-merchant, schedule: weaver, speed: 1, gait: walk, solid: true}
  - {name: coat-merchant, schedule: tailor, speed: 1, gait: walk, solid: true}
  - {name: cask-merchant, schedule: cooper, speed: 1, gait: walk, solid: true}
  - {name: pot-merchant, schedule: potter, speed: 1, gait: walk, solid: true}
  - {name: flour-merchant, schedule: miller, speed: 1, gait: walk, solid: true}
  - {name: smith, schedule: smith, speed: 1, gait: walk, solid: true}

  # Villagers. Those with `events: []` go about their business unreported.
  - &villager {name: baker, schedule: bakers, speed: 1.2, speed_spread: 0.25, count: 22, delay: 110, gait: walk, solid: true}
  - {<<: *villager, name: weaver, schedule: weavers, speed: 1}
  - {<<: *villager, name: tailor, schedule: tailors, speed: 0.9}
  - {<<: *villager, name: cooper, schedule: coopers, speed: 1.5}
  - {<<: *villager, name: potter, schedule: potters, events: []}
  - {<<: *villager, name: miller, schedule: millers, events: []}
  - {<<: *villager, name: mason, schedule: masons, events: []}
  - {<<: *villager, name: farmhand, schedule: farmers}
  - {<<: *villager, name: cottager, schedule: cottagers, events: []}
  - {<<: *villager, name: servant, schedule: servants, count: 12}
  - {<<: *villager, name: pilgrim, schedule: brethren, speed: 1, events: []}
  - {name: child, schedule: children, speed: 2.8, speed_spread: 0.1, count: 5, delay: 8, gait: run}
  - {name: idler, wander: {center: [0, 0, 0], radius: 11, wait: [3, 12]}, speed: 0.8, speed_spread: 0.2, count: 6, gait: walk, solid: true}
  - {name: gardener, wander: {center: [21, 0, 17], radius: 4, wait: [5, 15]}, speed: 0.6, count: 3, gait: walk, solid: true}
  - {name: latecomer, route: worship, speed: 2.2, start: 3, position: [-20, 0, 31], gait: run}
  - {name: messenger, route: dispatch, speed: 3.5, events: [named, finished], gait: run}

script:
  - {at: "10:30", npc: well-guard, investigate: {at: [-6, 0, 6], radius: 3, duration: 15}}
  - {at: "12:00", npc: messenger, go_to: {seats: bar, event: order-ale}}
  - {at: "19:00", npc: latecomer, go_to: [-6.1, 0, 31.4]}
