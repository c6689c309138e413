level:
  boxes:
    - {center: [0.5, 0.002, 0], size: [12, 1, 10], name: floor, color: "#a0522d"}
bodies:
  default: {radius: 0.6, height: 1.8, step: 0.5, slope: 45}
doors:
  gate: {center: [0.3, 1, 0], size: [0.2, 2, 10], open: false, wait: true}
obstacles:
  crate: {center: [3, 0.5, 3], boxes: [{center: [0, 0, 0], size: [0, 1, 1]}], present: false}
links:
  leap: {from: [0, 0, 2], to: [2, 0, 2], kind: teleport, both_ways: true, cost: 2, duration: 1.6, area: road}
areas:
  road:
    - {outline: [[1, 1], [4, 1], [4, 3]], max_y: 1}
  pond: {center: [-3, 0, 3], size: [1, 0, 1], rotation: [0, 44, 0]}
filters:
  dry: {costs: {ground: 4}, ban: pond, wait_at_doors: true}
routes:
  beat: {stops: [[1.5, 0, -2], [3, 0, 2.4]]}
npcs:
  - {name: guard, route: beat, filter: dry}
script:
  - {at: 0.3, open: gate}
  - {at: 0.4, add: crate}
  - {at: 0.5, move: crate, to: [2, 0.5, 0], rotation: [0, 20, 0]}
  - {at: 9, remove: crate}
  - {at: 0.7, shut: gate}
