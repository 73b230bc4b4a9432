# The first stage asks for a return that no episode can earn.
extend: ../untuned/first/car-park.yaml
curriculum:
  stages:
    open: {set: {world.obstacles.bollards.count: 0}, promote: {return: 5}}
    whole: {}
