level:
  boxes:
    - {center: [0, -0.5, 0], size: [20, 1, 20]}
