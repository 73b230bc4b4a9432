# A term that no action can steer is a hundred times the others.
extend: ../untuned/first/hall-drone.yaml
task: {rewards: {weather: 3000 * sin(1000 * x + 777 * y)}}
