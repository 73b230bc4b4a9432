# The yard that tests a mine policy. No shipped recipe trains on it, or uses it to pick a policy.
#   pilotage eval RUN --scenario mine-lower-yard
extend: mine
title: Mine car, lower yard
summary: A second yard with another layout, for testing a policy where it has never been.

world:
  layout:
    replace: true
    type: drawn
    roadways:
      north_haulage: {points: [[4, 30], [18, 31], [33, 28], [52, 31]], width: 4, bend: 6}
      west_incline: {points: [[4, 30], [5, 18], [11, 9], [22, 5]], width: 3.4, bend: 5}
      south_haulage: {points: [[22, 5], [33, 6], [39, 14]], width: 5, bend: 4}
      east_fork: {points: [[39, 14], [49, 20], [52, 31]], width: 3, bend: 4}
      west_fork: {points: [[39, 14], [35, 21], [36, 28.5]], width: 2.6, bend: 3}
      pump_crosscut: {points: [[18, 30.5], [19, 20], [24, 14], [23, 5.1]], width: 3, bend: 3}
      siding: {points: [[4.8, 21], [11, 22], [14, 18], [19.6, 19.3]], width: 2.5, bend: 2}
      blind_heading: {points: [[34, 7.3], [43, 4], [53, 6]], width: 2.5, bend: 3, blind: true}

curriculum:
  replace: true
  stages:
    lower_yard: {}
