# Kept from release 1.0: the keys of a level from a mesh file, and of bodies. yard.wnav is its bake.
# A wall along x = 0 has a gate at z = 0 and a hatch at z = 8.
level:
  file: yard.gltf
  scale: 0.5
  up: z
  exclude: [Scaffold]
  boxes:
    - {name: ground, center: [0, -0.5, 0], size: [24, 1, 24], color: "#7fa65a"}
    - &wall {center: [0, 1.5, -6.75], size: [0.4, 3, 10.5]}
    - {<<: *wall, center: [0, 1.5, 4.25], size: [0.4, 3, 5.5]}
    - {<<: *wall, center: [0, 1.5, 10.5], size: [0.4, 3, 3]}
    - {name: west tower, center: [-9, 1.5, -9], size: [4, 3, 4]}
    - {name: east tower, center: [-4, 1.5, -9], size: [3, 3, 4]}
    - {name: well, center: [6, 0.5, -6], size: [2, 1, 2], rotation: [0, 30, 0]}
bodies:
  default: {radius: 0.3, height: 1.8, step: 0.4, slope: 45}
  cart: {radius: 0.6, height: 1.5, step: 0.3, slope: 20, ground_tolerance: 0.04, cell: 0.25}
doors:
  hatch: {shapes: [Hatch], open: false}
routes:
  rounds:
  posts: {markers: Post, mode: ping-pong}
  beat:
    mode: loop
    stops:
      - [-4, 0, 0]
      - {at: [4, 0, 0], wait: 2, event: salute}
npcs:
  - {name: porter, route: beat, speed: 2}
  - {name: carter, route: posts, body: cart}
  - {name: watch, route: rounds}
