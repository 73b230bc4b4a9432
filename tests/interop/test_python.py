import csv
import os
import re
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import pilotage

PYTHON = "python={}.{}".format(*sys.version_info)
STUDIES = ["uuv", "mine", "swarm", "convoy", "search"]


@pytest.mark.filterwarnings("ignore:.*(infinity|normalized space)")
@pytest.mark.parametrize("study", STUDIES)
def test_gymnasiums_checker(study):
    check_env(pilotage.make(study))


@pytest.mark.parametrize("study", STUDIES)
def test_pettingzoos_checker(study):
    checks = pytest.importorskip("pettingzoo.test", reason="conda-forge has no PettingZoo; put its source on the path")
    checks.parallel_api_test(pilotage.make_parallel(study), 1000)
    checks.parallel_seed_test(lambda: pilotage.make_parallel(study))


@pytest.mark.parametrize(("study", "action"), [("uuv", 2), ("swarm", np.zeros(6))])
def test_a_seed_plays_the_episode_that_eval_plays(program, tmp_path, study, action):
    program("eval", "idle", "--scenario", study, "--episodes", 5, "--out", tmp_path / "rows.csv")
    env = pilotage.make(study)
    for row in csv.DictReader((tmp_path / "rows.csv").read_text().splitlines()):
        env.reset(seed=int(row["seed"]))
        steps = [env.step(action) for _ in range(int(row["steps"]))]
        _, _, terminated, truncated, info = steps[-1]
        assert (info["outcome"], info["is_success"]) == (row["outcome"], row["success"] == "1")
        assert (terminated, truncated) == (row["outcome"] != "timeout", row["outcome"] == "timeout")
        assert sum(step[1] for step in steps) == pytest.approx(float(row["return"]), abs=1e-4)
        progress = np.mean(sum(step[4]["reward/progress"] for step in steps))
        assert progress == pytest.approx(float(row["reward/progress"]), abs=1e-5)


@pytest.mark.parametrize("study", ["uuv", "swarm"])
def test_a_vector_is_its_worlds_one_by_one(study):
    overrides = {"task.max_steps": 30}
    vector = pilotage.make_vec(study, 9, overrides=overrides, threads=2, autoreset_mode="SameStep")
    singles = [pilotage.make(study, overrides=overrides) for _ in range(9)]
    assert np.array_equal(vector.reset(seed=5)[0], [env.reset(seed=5 + i)[0] for i, env in enumerate(singles)])
    vector.action_space.seed(0)
    for _ in range(100):
        actions = vector.action_space.sample()
        observations, *flags, infos = vector.step(actions)
        for i, env in enumerate(singles):
            observation, *own, info = env.step(actions[i])
            assert own == [array[i] for array in flags]
            if own[1] or own[2]:
                assert np.array_equal(infos["final_obs"][i], observation)
                assert all(np.array_equal(infos["final_info"][key][i], value) for key, value in info.items())
                observation, info = env.reset()
            assert np.array_equal(observations[i], observation)
            assert np.array_equal(infos["x"][i], info["x"])


def test_finished_vehicles_leave_the_parallel_environment():
    env = pilotage.make_parallel("swarm")
    env.reset(seed=1)
    sizes = set()
    while env.agents:
        sizes.add(env.num_agents)
        _, _, terminated, _, infos = env.step({agent: [10, 0] for agent in env.agents})
        assert all(
            done == (agent not in env.agents) == ("outcome" in infos[agent]) for agent, done in terminated.items()
        )
    assert len(sizes) > 1


def test_overrides_and_stages():
    assert pilotage.make("uuv", overrides={"task.frames": 1}).observation_space.shape == (12,)
    assert pilotage.make("uuv", overrides={"task.use_actions": False}).action_space.shape == (1,)
    observation, _ = pilotage.make("uuv", stage="open_water", overrides=["world.size=[900, 900]"]).reset(seed=3)
    assert observation[5] == 60
    assert np.array_equal(observation[:12], observation[36:])


def test_bad_input_is_named_and_moves_nothing():
    with pytest.raises(pilotage.InputError, match="did you mean 'frames'"):
        pilotage.make("uuv", overrides={"task.frame": 1})
    env, twin = pilotage.make_vec("uuv", 2), pilotage.make_vec("uuv", 2)
    with pytest.raises(RuntimeError, match="reset"):
        env.step([0, 0])
    env.reset(seed=0)
    twin.reset(seed=0)
    for actions in ([0, 5], [0, 1.5], [0, np.nan], [0]):
        with pytest.raises(ValueError, match="action"):
            env.step(actions)
    assert np.array_equal(env.step([1, 1])[0], twin.step([1, 1])[0])


def test_stepping_releases_the_gil():
    env = pilotage.make_vec("mine", 4096, overrides={"vehicles.car.sensors.lidar.beams": 16380})
    env.reset(seed=0)
    ticks = []
    stepping = threading.Thread(target=env.step, args=(np.zeros((4096, 2)),))
    stepping.start()
    while stepping.is_alive():
        ticks.append(time.sleep(0.001))
    assert len(ticks) > 10


def test_it_loads_neither_qt_nor_libtorch(root):
    libraries = subprocess.check_output(["ldd", *(root / "build/python/pilotage").glob("_core*.so")], text=True)
    assert "yaml-cpp" in libraries
    assert "Qt" not in libraries
    assert "torch" not in libraries


@pytest.mark.parametrize("order", ["torch, pilotage", "pilotage, torch"])
def test_it_imports_beside_pytorch(root, order):
    code = f"import {order}; print(torch.tensor(pilotage.make('uuv').reset(seed=0)[0]).shape[0])"
    environment = os.environ | {"PYTHONPATH": str(root / "build/python")}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment) == b"48\n"


def test_it_works_with_numpy_1_beside_pyqt(root):
    python = subprocess.check_output([root / "tests/interop/python", PYTHON, "numpy<2", "gymnasium", "pyqt"])
    code = (
        "from PyQt5.QtWidgets import QApplication; app = QApplication([]); import numpy, pilotage;"
        "env = pilotage.make_vec('uuv', 3); env.reset(seed=0); print(numpy.__version__[0], env.step([2] * 3)[0].shape)"
    )
    environment = os.environ | {"PYTHONPATH": str(root / "build/python"), "QT_QPA_PLATFORM": "offscreen"}
    assert subprocess.check_output([python.strip(), "-c", code], env=environment) == b"1 (3, 48)\n"


def test_pip_installs_it_from_a_git_url(root, tmp_path):
    source = f"git+file://{root}" if (root / ".git").exists() else root
    offline = ["--no-build-isolation", "--no-deps", "--no-index"]
    subprocess.check_call([sys.executable, "-m", "pip", "install", *offline, "--target", tmp_path, source])
    code = "import pilotage; print(pilotage.make('uuv').reset()[0].shape)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path) == b"(48,)\n"
    assert (tmp_path / "pilotage/py.typed").exists()


def test_the_manuals_snippets_run(program, root, tmp_path, monkeypatch):
    import torch

    torch.set_num_threads(1)
    monkeypatch.chdir(tmp_path)
    program.tiny("train", "uuv", "runs/first")
    program.tiny("sweep", "uuv", "double", "--seeds", 2, "--vary", "training.dqn.double=true,false", "--episodes", 5)
    names = {}
    for snippet in re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.DOTALL):
        exec(snippet, names)
    assert names["observation"].shape == (12,)
    assert np.mean(names["model"].ep_success_buffer) >= 0.8
    assert names["metrics"].index[-1] == 6000
    assert all(kind.kind in "if" for kind in names["metrics"].dtypes)
    assert names["table"]["seeds"].tolist() == [2, 2]
    assert names["table"]["iqm"].dtype.kind in "if"
