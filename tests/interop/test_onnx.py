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


def exported(program, policy, folder):
    program("export", policy, "--out", folder / "policy.onnx")
    session = onnxruntime.InferenceSession(folder / "policy.onnx")
    return session, session.get_modelmeta().custom_metadata_map


def test_no_return_is_taken_as_lidars_write_it(program, tmp_path):
    session, metadata = exported(program, "mine", tmp_path)
    means, minima, *_ = json.loads(metadata["frame"])
    assert (means["beams"], means["group"], means["range"], means["reduce"]) == (1080, 30, 10, "mean")
    assert (means["angle_min"], means["angle_increment"]) == pytest.approx((-0.75 * np.pi, 1.5 * np.pi / 1079))
    assert minima["reduce"] == "min"
    rows = np.ones((5, 75), np.float32)
    rows[:, 12:20] = rows[:, 48:56] = np.array([[10, 30, np.inf, np.nan, 5]]).T
    (controls,) = session.run(None, {"obs": rows})
    assert (controls[1:4] == controls[0]).all()
    assert (controls[4] != controls[0]).any()


def test_the_export_has_the_test_stages_actions_and_limits(program, tmp_path):
    gentle = "curriculum.stages.open_water.set={vehicles.submarine.actions: {left.turn_deg: 5, right.turn_deg: -5}}"
    program.tiny("train", "uuv", tmp_path / "gentle", "--set", gentle)
    table = json.loads(exported(program, tmp_path / "gentle", tmp_path)[1]["action_table"])
    assert np.degrees([action["controls"][0] for action in table]) == pytest.approx([-30, -15, 0, 15, 30])

    fast = "curriculum.stages={fast: {set: {vehicles.rover.dynamics.max_speed: 9}, promote: {steps: 9}}, test: {}}"
    program.tiny("train", "rover", tmp_path / "fast", "--set", fast)
    session, metadata = exported(program, tmp_path / "fast", tmp_path)
    (controls,) = session.run(None, {"obs": np.random.default_rng(0).random((99, 28), np.float32)})
    assert controls[:, 1].max() == json.loads(metadata["controls"])[1]["high"] == 1
    assert worst_gap(program, tmp_path / "fast", tmp_path, 2) <= 1e-5
