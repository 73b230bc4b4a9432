# Shan, Zhang, Zhang and Yu: reactive obstacle avoidance for a mine rescue vehicle.
recipe: mine
preset: mine-paper
episodes: 500
settings:
  One scan: {set: [task.frames=1]}
  Three scans: {set: [task.frames=3]}
tests:
  lower yard: {layout_of: mine-lower-yard}
claims:
  - text: With three scans the return swings less than with one.
    measure: swing
    setting: Three scans
    beats: One scan
  - text: Three scans end with a better policy than one.
    measure: success/lower yard
    setting: Three scans
    beats: One scan
  - text: With three scans the car crosses the unseen yard at speed without a collision (read as 9 times in 10).
    measure: success/lower yard
    setting: Three scans
    reaches: 0.9
