# Two stops are wrong on purpose.
level:
  boxes:
    - {center: [0, -0.5, 0], size: [20, 1, 20]}
    - {center: [-7, 0.25, 0], size: [4, 0.5, 4], name: plinth}
npcs: [{name: guard, route: beat}]
routes:
  beat:
    stops:
      - [0, 0, 0]
      - [0, 3, 2]
      - [-7, 0.5, 0]
    mode: once
