import numpy as np
import pytest

import pilotage

CART = (
    "vehicles.cart={body: {type: circle, radius: 0.2}, dynamics: {type: differential}, start: {x: 1, y: 7},"
    " goal: {x: 11, y: 7}, sensors: {way: {type: formula, value: heading_error, span: -3..3}}}"
)


def drive(pilot, env, seed):
    env.reset(seed=seed)
    pilot.reset()
    while True:
        controls = pilot.act(**env.readings())
        _, _, terminated, truncated, info = env.step([controls[control.name] for control in env.layout.controls])
        if terminated or truncated:
            return info


@pytest.mark.parametrize(("study", "scenario"), [("uuv", "uuv"), ("mine", "mine-lower-yard")])
def test_a_pilot_succeeds_on_raw_readings(study, scenario):
    env = pilotage.make(scenario, overrides={"task.use_actions": False})
    assert all(drive(pilotage.Pilot(study), env, seed)["is_success"] for seed in range(3))


def test_a_pilot_gives_the_controls_of_the_studios_trace(program, tmp_path):
    program.tiny("train", "rover", tmp_path / "run")
    program("export", tmp_path / "run", "--out", tmp_path / "rover.onnx", "--trace", tmp_path / "trace.csv")
    pilot, env = pilotage.Pilot(tmp_path / "run"), pilotage.make("rover")
    env.reset(seed=0)
    for expected in np.loadtxt(tmp_path / "trace.csv", np.float32, delimiter=",", skiprows=1)[:40, -2:]:
        controls = pilot.act(**env.readings(), unused="ignored")
        assert [controls[control.name] for control in env.layout.controls] == pytest.approx(expected, abs=1e-4)
        env.step(expected)


def test_a_missing_or_misshapen_reading_is_named():
    pilot, env = pilotage.Pilot("uuv"), pilotage.make("uuv")
    env.reset(seed=0)
    readings = {name: env.readings()[name] for name in pilot.inputs}
    with pytest.raises(pilotage.InputError, match="goal_y"):
        pilot.act(**{name: value for name, value in readings.items() if name != "goal_y"})
    with pytest.raises(pilotage.InputError, match="heading"):
        pilot.act(**readings | {"heading": "north"})
    with pytest.raises(pilotage.InputError, match="ranges"):
        pilot.act(**readings | {"ranges": np.ones((2, 11))})


def test_each_kind_has_its_own_spaces_model_and_pilot(program, tmp_path):
    team = pilotage.make_parallel("rover", overrides=[CART])
    team.reset(seed=0)
    assert [team.observation_space(agent).shape for agent in team.agents] == [(28,), (1,)]
    assert pilotage.make("rover", overrides=[CART, "vehicles.cart.driver=planner"]).observation_space.shape == (28,)

    program.tiny("train", "rover", tmp_path / "run", "--set", CART, "--set", "training.replay.mirror=false")
    models = program("export", tmp_path / "run", "--out", tmp_path / "model.onnx")["models"]
    assert [(model["kind"], model["inputs"]) for model in models] == [("rover", 28), ("cart", 1)]
    assert "ranges" not in pilotage.Pilot(tmp_path / "run", kind="cart").inputs
    with pytest.raises(pilotage.InputError, match="kind="):
        pilotage.Pilot(tmp_path / "run")


def test_the_algorithm_decides_the_kind_of_action_as_in_the_studio():
    assert pilotage.make("uuv", overrides={"training.algorithm": "sac"}).action_space.shape == (1,)
    assert pilotage.make("uuv").action_space.n == 5
