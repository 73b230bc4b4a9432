# The discount looks 0.1 s ahead.
extend: ../untuned/first/table-robot.yaml
task: {rewards: {progress: none}}
training: {discount: 0.8}
