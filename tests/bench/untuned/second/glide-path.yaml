# A fixed wing as formulas, in a crosswind, with no goal disc: it must cross a line near its middle.
world:
  size: [1500, 800]
  walled: false
vehicles:
  plane:
    body: {type: box, length: 3, width: 4}
    dynamics:
      type: formulas
      controls:
        roll_rate: {span: -0.8..0.8}
      states:
        bank: {rate: roll_rate, span: -0.6..0.6}
      rates:
        x: 25 * cos(heading)
        y: 25 * sin(heading) + 4
        heading: 9.81 * tan(bank) / 25
    start: {x: 50..200, y: 150..650, heading_deg: -70..70}
    sensors:
      offset: {type: formula, value: y - 400}
      to_go: {type: formula, value: 1400 - x}
      course: {type: formula, value: heading}
      motion: {type: own_state}
task:
  step: 0.25
  max_steps: 400
  rewards:
    lining_up: 0.0001 * (abs(prev_y - 400) - abs(y - 400))
    onwards: 0.00002 * (x - prev_x)
    landed: 0.05 * success
  ends:
    landed: {when: x > 1400 and abs(y - 400) < 10, result: success}
    missed: {when: x > 1400 or abs(y - 400) > 400, result: failure}
