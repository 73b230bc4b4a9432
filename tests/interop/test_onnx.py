import json
import os
import subprocess
import sys

import numpy as np
import onnx
import onnxruntime
import pytest

RECURRENT = "training={algorithm: ppo, ppo: {memory: 8}}"


def worst_gap(program, policy, folder, episodes):
    model, trace = folder / "policy.onnx", folder / "trace.csv"
    program("export", policy, "--out", model, "--trace", trace, "--episodes", episodes)
    onnx.checker.check_model(model, full_check=True)
    session = onnxruntime.InferenceSession(model)
    widths = {port.name: port.shape[1] for port in session.get_inputs()}
    table = np.loadtxt(trace, np.float32, delimiter=",", skiprows=1)
    worst, memory = 0, {}
    for rows in table.reshape(-1, int(table[:, 2].max()) + 1, table.shape[1]):
        if rows[0, 1] == 0 and "state_in" in widths:
            memory = {"state_in": np.zeros((len(rows), widths["state_in"]), np.float32)}
        observations, expected = np.split(rows[:, 3:], [widths["obs"]], axis=1)
        actions, *state = session.run(None, {"obs": observations, **memory})
        memory = dict(zip(memory, state, strict=True))
        worst = max(worst, np.abs(actions.reshape(expected.shape) - expected).max())
    print(policy, len(table), worst)
    return worst


@pytest.mark.parametrize("study", ["uuv", "mine", "swarm", "convoy", "search"])
def test_a_study_gives_the_studios_actions(program, tmp_path, study):
    assert worst_gap(program, study, tmp_path, 5) <= 1e-5


@pytest.mark.parametrize(
    ("scenario", "settings"),
    [
        ("swarm", "training.team=each"),
        ("swarm", "training={team: joint, algorithm: sac, activation: tanh}"),
        ("swarm", RECURRENT),
        ("swarm", "training={team: each, algorithm: ppo, ppo: {memory: 8}}"),
        ("search", RECURRENT),
        ("mine-paper", "task.frames=3"),
    ],
)
def test_every_kind_of_policy(program, tmp_path, scenario, settings):
    program.tiny("train", scenario, tmp_path / "run", "--set", settings)
    assert worst_gap(program, tmp_path / "run", tmp_path, 3) <= 1e-5


def test_a_team_with_a_discrete_policy_each(program, tmp_path):
    team = "vehicles.submarine={count: 2, start: {lane_jitter: 5}}"
    program.tiny("train", "uuv", tmp_path / "run", "--set", team, "--set", "training.team=each")
    assert worst_gap(program, tmp_path / "run", tmp_path, 3) == 0


def test_the_model_describes_itself(program, tmp_path):
    program("export", "uuv", "--out", tmp_path / "uuv.onnx")
    model = onnx.load(tmp_path / "uuv.onnx")
    assert (model.ir_version, model.opset_import[0].version) == (8, 17)
    session = onnxruntime.InferenceSession(tmp_path / "uuv.onnx")
    assert [(port.name, port.shape, port.type) for port in session.get_outputs()] == [
        ("actions", ["batch"], "tensor(int64)")
    ]
    metadata = session.get_modelmeta().custom_metadata_map
    assert [(part["size"], part["unit"]) for part in json.loads(metadata["frame"])] == [(11, "m"), (1, "rad")]
    assert (metadata["stack_depth"], metadata["decision_period_s"]) == ("4", "1")


@pytest.mark.parametrize("study", ["uuv", "swarm"])
def test_the_example_reaches_the_goal(program, root, tmp_path, study):
    program("export", study, "--out", tmp_path / "policy.onnx")
    said = subprocess.check_output(
        [sys.executable, root / "docs/examples/run_onnx.py", tmp_path / "policy.onnx", study],
        env=os.environ | {"PYTHONPATH": str(root / "build/python")},
    )
    assert said == b"goal\n"
