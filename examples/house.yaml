# A furnished house of two storeys, with a cellar and an attic, at real sizes.
#
#     wend-view examples/house.yaml --cut 2.2
#     wend path examples/house.yaml --from 2,-2.6,2 --to 0,5.6,2
#
# Walls, the roof and most furniture are no ground. The table and its benches are left as ground, and paths go round
# them because climbing has a cost.

level:
  reachable_from: []    # keeps only the ground that the routes reach
  boxes:
    # The garden, the outer walls with the front door, and the roof between its stepped gables.
    - {name: front garden, center: [0, -0.1, 6], size: [16, 0.2, 4], <<: &lawn {color: "#7fa65a"}}
    - {center: [0, -0.1, -5.6], size: [16, 0.2, 2.8], <<: *lawn}
    - {center: [-6.6, -0.1, -0.1], size: [2.8, 0.2, 8.2], <<: *lawn}
    - {center: [6.6, -0.1, -0.1], size: [2.8, 0.2, 8.2], <<: *lawn}
    - {name: north wall, center: [0, 1.9, -4.1], size: [10.4, 9.4, 0.2], <<: &wall {color: "#e4dccb", ground: false}}
    - {name: west wall, center: [-5.1, 1.9, 0], size: [0.2, 9.4, 8], <<: *wall}
    - {name: east wall, center: [5.1, 1.9, 0], size: [0.2, 9.4, 8], <<: *wall}
    - {center: [-1.3, 1.9, 4.1], size: [7.8, 9.4, 0.2], <<: *wall}
    - {center: [4.3, 1.9, 4.1], size: [1.8, 9.4, 0.2], <<: *wall}
    - {center: [3, 4.3, 4.1], size: [0.8, 4.6, 0.2], <<: *wall}
    - {center: [3, -1.5, 4.1], size: [0.8, 2.6, 0.2], <<: *wall}
    - {center: [0, 7.125, -4.1], size: [10.4, 1.05, 0.2], <<: *wall}
    - {center: [0, 8.175, -4.1], size: [6.94, 1.05, 0.2], <<: *wall}
    - {center: [0, 9.225, -4.1], size: [3.48, 1.05, 0.2], <<: *wall}
    - {center: [0, 7.125, 4.1], size: [10.4, 1.05, 0.2], <<: *wall}
    - {center: [0, 8.175, 4.1], size: [6.94, 1.05, 0.2], <<: *wall}
    - {center: [0, 9.225, 4.1], size: [3.48, 1.05, 0.2], <<: *wall}
    - {name: west roof, center: [-2.6, 8.1, 0], size: [6.1, 0.15, 8], rotation: [0, 0, 30], <<: &tiles {color: "#9c4a32", ground: false}}
    - {name: east roof, center: [2.6, 8.1, 0], size: [6.1, 0.15, 8], rotation: [0, 0, -30], <<: *tiles}

    # The cellar, 2.6 m down, and its stairs, 0.8 m wide. Every riser is 0.2 m and every tread 0.26 m.
    - {name: cellar floor, center: [0, -2.7, 0], size: [10, 0.2, 8], <<: &stone {color: "#8f8c85"}}
    - {name: wine rack, center: [-4.7, -1.7, 1], size: [0.4, 1.8, 4], <<: &cupboard {color: "#8d99a6", ground: false}}
    - {name: boiler, center: [4.35, -1.8, 3.35], size: [0.9, 1.6, 0.9], <<: *cupboard}
    - {center: [-1.61, -2.5, -3.6], size: [0.26, 0.2, 0.8], <<: &stair {color: "#8a6238"}}
    - {center: [-1.35, -2.3, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [-1.09, -2.1, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [-0.83, -1.9, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [-0.57, -1.7, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [-0.31, -1.5, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [-0.05, -1.3, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [0.21, -1.1, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [0.47, -0.9, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [0.73, -0.7, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [0.99, -0.5, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [1.25, -0.3, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [-0.31, -1.3, -3.15], size: [3.38, 2.6, 0.1], <<: *wall}
    - {name: stairwell wall, center: [-0.31, 2, -3.05], size: [3.38, 9.2, 0.1], <<: *wall}

    # The ground floor: a hall 1 m wide, the kitchen to the west and the parlour to the east. Doors are 0.8 by 2 m.
    - {center: [0, -0.1, 0.45], size: [10, 0.2, 7.1], <<: &floor {color: "#b48a5a"}}
    - {center: [-3.5, -0.1, -3.55], size: [3, 0.2, 0.9], <<: *floor}
    - {center: [3.19, -0.1, -3.55], size: [3.62, 0.2, 0.9], <<: *floor}
    - {center: [-4.2, 1.3, -1.95], size: [1.6, 2.6, 0.1], <<: *wall}
    - {center: [0, 1.3, -1.95], size: [5.2, 2.6, 0.1], <<: *wall}
    - {center: [4.2, 1.3, -1.95], size: [1.6, 2.6, 0.1], <<: *wall}
    - {center: [-3, 2.3, -1.95], size: [0.8, 0.6, 0.1], <<: *wall}
    - {center: [3, 2.3, -1.95], size: [0.8, 0.6, 0.1], <<: *wall}
    - {center: [0.55, 1.3, -0.65], size: [0.1, 2.6, 2.5], <<: *wall}
    - {center: [0.55, 1.3, 2.7], size: [0.1, 2.6, 2.6], <<: *wall}
    - {center: [0.55, 2.3, 1], size: [0.1, 0.6, 0.8], <<: *wall}
    - {name: table, center: [-2, 0.375, 1], size: [0.9, 0.75, 1.6], <<: &wood {color: "#6b4a2b"}}
    - {name: west bench, center: [-2.7, 0.19, 1], size: [0.4, 0.38, 1.6], <<: *wood}
    - {name: east bench, center: [-1.3, 0.19, 1], size: [0.4, 0.38, 1.6], <<: *wood}
    - {name: counter, center: [-4.7, 0.45, 1.5], size: [0.6, 0.9, 5], <<: *cupboard}
    - {name: sofa, center: [4.55, 0.225, 0.6], size: [0.9, 0.45, 2.2], <<: &bed {color: "#a8544c", ground: false}}

    # The main stairs, 0.9 m wide, and the upper floor with two bedrooms.
    - {center: [-1.87, 0.1, -3.55], size: [0.26, 0.2, 0.9], <<: *stair}
    - {center: [-1.61, 0.3, -3.55], size: [0.26, 0.2, 0.9], <<: *stair}
    - {center: [-1.35, 0.5, -3.55], size: [0.26, 0.2, 0.9], <<: *stair}
    - {center: [-1.09, 0.7, -3.55], size: [0.26, 0.2, 0.9], <<: *stair}
    - {center: [-0.83, 0.9, -3.55], size: [0.26, 0.2, 0.9], <<: *stair}
    - {center: [-0.57, 1.1, -3.55], size: [0.26, 0.2, 0.9], <<: *stair}
    - {center: [-0.31, 1.3, -3.55], size: [0.26, 0.2, 0.9], <<: *stair}
    - {center: [-0.05, 1.5, -3.55], size: [0.26, 0.2, 0.9], <<: *stair}
    - {center: [0.21, 1.7, -3.55], size: [0.26, 0.2, 0.9], <<: *stair}
    - {center: [0.47, 1.9, -3.55], size: [0.26, 0.2, 0.9], <<: *stair}
    - {center: [0.73, 2.1, -3.55], size: [0.26, 0.2, 0.9], <<: *stair}
    - {center: [0.99, 2.3, -3.55], size: [0.26, 0.2, 0.9], <<: *stair}
    - {center: [1.25, 2.5, -3.55], size: [0.26, 0.2, 0.9], <<: *stair}
    - {center: [0, 2.7, 0.45], size: [10, 0.2, 7.1], <<: *floor}
    - {center: [-3.5, 2.7, -3.55], size: [3, 0.2, 0.9], <<: *floor}
    - {center: [3.19, 2.7, -3.55], size: [3.62, 0.2, 0.9], <<: *floor}
    - {center: [-4.2, 4.1, -1.95], size: [1.6, 2.6, 0.1], <<: *wall}
    - {center: [0, 4.1, -1.95], size: [5.2, 2.6, 0.1], <<: *wall}
    - {center: [4.2, 4.1, -1.95], size: [1.6, 2.6, 0.1], <<: *wall}
    - {center: [-3, 5.1, -1.95], size: [0.8, 0.6, 0.1], <<: *wall}
    - {center: [3, 5.1, -1.95], size: [0.8, 0.6, 0.1], <<: *wall}
    - {center: [0.55, 4.1, 1.05], size: [0.1, 2.6, 5.9], <<: *wall}
    - {name: double bed, center: [-2.5, 3.05, 3], size: [1.6, 0.5, 2], <<: *bed}
    - {name: wardrobe, center: [0.2, 3.8, -0.1], size: [0.6, 2, 1.8], <<: *cupboard}
    - {name: single bed, center: [4.55, 2.975, 3], size: [0.9, 0.35, 2], <<: *bed}
    - {name: desk, center: [0.95, 3.175, 1.7], size: [0.7, 0.75, 1.4], <<: *cupboard}

    # The attic stairs, 0.8 m wide, and the attic.
    - {center: [-1.87, 2.9, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [-1.61, 3.1, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [-1.35, 3.3, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [-1.09, 3.5, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [-0.83, 3.7, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [-0.57, 3.9, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [-0.31, 4.1, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [-0.05, 4.3, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [0.21, 4.5, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [0.47, 4.7, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [0.73, 4.9, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [0.99, 5.1, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [1.25, 5.3, -3.6], size: [0.26, 0.2, 0.8], <<: *stair}
    - {center: [-0.31, 4.8, -3.15], size: [3.38, 3.6, 0.1], <<: *wall}
    - {center: [0, 5.5, 0.45], size: [10, 0.2, 7.1], <<: *floor}
    - {center: [-3.5, 5.5, -3.55], size: [3, 0.2, 0.9], <<: *floor}
    - {center: [3.19, 5.5, -3.55], size: [3.62, 0.2, 0.9], <<: *floor}
    - {name: trunk, center: [-2, 5.875, 3.1], size: [1, 0.55, 0.6], <<: *cupboard}

routes:
  cellar to attic: {mode: ping-pong, stops: [{at: [2, -2.6, 2], wait: 2}, {at: [0, 5.6, 2], wait: 2}]}
  chores: {stops: [[3, 0, 6], [0, 0, 1], {at: [-3.9, 0, 1], wait: 3}, {at: [-2.5, 2.8, 1.2], wait: 3}, [3.4, 2.8, 3]]}

npcs:
  - {name: porter, route: cellar to attic}
  - {name: maid, route: chores, noclip: false}
  - {name: child, position: [2, 0, 2], chase: porter}
