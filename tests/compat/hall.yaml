# Kept from release 1.0: the keys of a TrenchBroom map.
level: {file: hall.map, monsters: true, doors: shut}
doors:
  portal: {wait: true}
npcs:
  - {name: visitor, route: west}
