# The convoy with its four obstacles always in the same places.
extend: convoy
title: Convoy, fixed obstacles
summary: The same route and recipe, with the four obstacles always in the same places.

world:
  route:
    obstacles: {count: 0, at: [1500, 3500, 7000, 8500]}
