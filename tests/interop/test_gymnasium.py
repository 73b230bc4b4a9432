import copy
import csv
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers import vector as wrappers

import pilotage

SHORT = {"task.max_steps": 25}


def test_wrapped_worlds_report_the_lengths_and_returns_of_eval(program, tmp_path):
    program("eval", "idle", "--scenario", "uuv", "--episodes", 16, "--out", tmp_path / "rows.csv")
    rows = list(csv.DictReader((tmp_path / "rows.csv").read_text().splitlines()))
    worlds = wrappers.RecordEpisodeStatistics(pilotage.make_vec("uuv", 16))
    worlds = wrappers.NormalizeReward(wrappers.NormalizeObservation(worlds))
    worlds.reset(seed=0)
    episodes = [[] for _ in rows]
    while min(map(len, episodes)) < 3:
        info = worlds.step(np.full(16, 2))[4]
        for world in np.flatnonzero(info.get("_episode", [])):
            episodes[world].append((info["episode"]["l"][world], info["episode"]["r"][world]))
    env = pilotage.make("uuv")
    for seed, (row, reported) in enumerate(zip(rows, episodes, strict=True)):
        assert reported[0] == pytest.approx((int(row["steps"]), float(row["return"])), abs=1e-4)
        for number, (length, total) in enumerate(reported[:3]):
            env.reset(seed=seed if number == 0 else None)
            steps = [env.step(2) for _ in range(length)]
            assert steps[-1][2] or steps[-1][3]
            assert sum(step[1] for step in steps) == pytest.approx(total, abs=1e-4)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_a_vector_steps_as_gymnasiums_own_does(mode):
    ours = gymnasium.make_vec("Pilotage/swarm-v0", 3, overrides=SHORT, autoreset_mode=mode)
    theirs = gymnasium.vector.SyncVectorEnv([lambda: pilotage.make("swarm", overrides=SHORT)] * 3, autoreset_mode=mode)
    assert isinstance(ours, pilotage.VectorEnv)
    assert np.array_equal(ours.reset(seed=4)[0], theirs.reset(seed=4)[0])
    ours.action_space.seed(0)
    for _ in range(80):
        actions = ours.action_space.sample()
        assert all(map(np.array_equal, ours.step(actions)[:4], theirs.step(actions)[:4]))


def test_sb3s_worlds_step_as_its_own_do():
    from stable_baselines3.common.vec_env import DummyVecEnv

    from pilotage.sb3 import VecEnv

    ours = VecEnv("rover", 3, overrides=SHORT, render_mode="rgb_array")
    theirs = DummyVecEnv([lambda: pilotage.make("rover", overrides=SHORT, render_mode="rgb_array")] * 3)
    ours.seed(4)
    theirs.seed(4)
    assert np.array_equal(ours.reset(), theirs.reset())
    for actions in np.random.default_rng(0).random((80, 3, 2)):
        (*arrays, infos), (*expected, expected_infos) = ours.step(actions), theirs.step(actions)
        assert all(map(np.array_equal, arrays, expected))
        np.testing.assert_equal([{"TimeLimit.truncated": False} | info for info in infos], expected_infos)
    assert np.array_equal(ours.render(), theirs.render())


def play(env, steps):
    """Seeded random actions, through the ends of episodes."""
    results = []
    for step in range(steps):
        if isinstance(env, pilotage.ParallelEnv):
            results.append(env.step(dict.fromkeys(env.agents, (step % 3, 1))) if env.agents else env.reset())
            continue
        env.action_space.seed(step)
        results.append(env.step(env.action_space.sample()))
        if isinstance(env, pilotage.Env) and any(results[-1][2:4]):
            env.reset()
    return results


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize(
    "make",
    [
        *(lambda name=name: pilotage.make(name, overrides=SHORT) for name in ["uuv", "mine", "search", "convoy"]),
        lambda: pilotage.make("uuv", stage="one_rock", overrides=SHORT),
        lambda: pilotage.make_vec("rover", 5, overrides=SHORT),
        lambda: pilotage.make_parallel("swarm", overrides=SHORT),
    ],
)
def test_a_copy_goes_on_as_the_original_does(make, duplicate):
    env = duplicate(make())
    env.reset(seed=3)
    for before in (7, 18):
        play(env, before)
        twin = duplicate(env)
        np.testing.assert_equal(play(twin, 50), play(env, 50))


def test_a_pickle_needs_no_file(tmp_path):
    (tmp_path / "own.yaml").write_text("extend: rover\ntask: {frames: 2}\n")
    stored = pickle.dumps(gymnasium.make("Pilotage/Scenario-v0", scenario=tmp_path / "own.yaml"))
    (tmp_path / "own.yaml").unlink()
    assert pickle.loads(stored).reset(seed=0)[0].shape == (56,)


def test_a_picture_shows_the_vehicle_where_it_is():
    env = gymnasium.make("Pilotage/rover-v0", render_mode="rgb_array")
    for seed in range(3):
        info = env.reset(seed=seed)[1]
        picture = env.render()
        assert (picture.shape, picture.dtype) == ((480, 640, 3), np.uint8)
        rows, columns = np.nonzero((picture == (0xF0, 0xA0, 0)).all(2))
        pixels_in_a_metre = 640 / (12 + 2 * np.hypot(12, 8) / 100)
        assert 6 + (columns.mean() - 319.5) / pixels_in_a_metre == pytest.approx(info["x"], abs=0.03)
        assert 4 - (rows.mean() - 239.5) / pixels_in_a_metre == pytest.approx(info["y"], abs=0.03)
    with pytest.raises(pilotage.InputError, match="rgb_array"):
        pilotage.make("rover", render_mode="ansi")
