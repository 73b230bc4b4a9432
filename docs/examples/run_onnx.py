"""Runs an exported policy with ONNX Runtime: python run_onnx.py MODEL.onnx SCENARIO."""

import sys

import numpy as np
import onnxruntime

import pilotage

model = onnxruntime.InferenceSession(sys.argv[1])
widths = {port.name: port.shape[1] for port in model.get_inputs()}
world = pilotage.make(sys.argv[2])  # on a robot, its sensors and motors take this place

observation, info = world.reset(seed=0)
rows = observation.size // widths["obs"]
memory = {"state_in": np.zeros((rows, widths["state_in"]), np.float32)} if "state_in" in widths else {}
while "outcome" not in info:
    actions, *state = model.run(None, {"obs": observation.reshape(rows, -1), **memory})
    memory = dict(zip(memory, state, strict=True))
    observation, _, _, _, info = world.step(actions)
print(info["outcome"])
