"""How long Stable-Baselines3 takes to reach a study's success rate, with our rewards, stages and input scaling.

Every choice favours it: its tests are not timed, and it stops at the first that passes.
"""

import argparse
import time

import numpy as np
import stable_baselines3
import torch
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.vec_env import VecEnv, VecNormalize

import pilotage

STUDIES = {
    "uuv": {
        "goal": 0.98,
        "test": "uuv",
        "stages": {"open_water": 0.9, "one_rock": 0.8, "five_rocks": 0.7, "traffic": 0.7, "heavy_traffic": 2},
        "discount": 0.993,
        "n_steps": 12,
    },
    "mine": {
        "goal": 0.97,
        "test": "mine-lower-yard",
        "stages": {"wide_turns": 0.8, "crowded_mines": 2},
        "discount": 0.985,
        "n_steps": 6,
    },
}
WORLDS = 64


def scaler(layout):
    parts = [part for part in layout.frame * layout.frames for _ in range(part.size)]
    low, high = np.array([(part.low, part.high) for part in parts], np.float32).T
    logarithmic = np.array([part.name.startswith("lidar") for part in parts])
    if not logarithmic.any():
        sonar = np.array([part.name == "sonar" for part in parts])
        return lambda raw: np.where(sonar, 1 - raw / high, raw)
    return lambda raw: np.where(logarithmic, np.log10(raw.clip(0.1)), (2 * raw - low - high) / (high - low))


class Curriculum(VecEnv):
    """Our vector environment in Stable-Baselines3's terms, without the cost of a dictionary of signals a world."""

    def __init__(self, study, stages, discrete, seed):
        overrides = {"task.use_actions": discrete}
        self.stages = [
            (pilotage.make_vec(study, WORLDS, stage=name, overrides=overrides, autoreset_mode="SameStep"), bar)
            for name, bar in stages.items()
        ]
        self.first_seed = (seed + 1) << 40  # far from the test episodes
        self.results = []
        first = self.stages[0][0]
        self.scale = scaler(first.layout)
        super().__init__(WORLDS, first.single_observation_space, first.single_action_space)

    def reset(self):
        return self.scale(self.stages[0][0].reset(seed=self.first_seed)[0])

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        worlds, bar = self.stages[0]
        observations, rewards, terminated, truncated, info = worlds.step(self.actions)
        observations, done, infos = self.scale(observations), terminated | truncated, [{} for _ in range(WORLDS)]
        for i in done.nonzero()[0]:
            infos[i] = {"terminal_observation": self.scale(info["final_obs"][i]), "TimeLimit.truncated": truncated[i]}
            self.results.append(info["is_success"][i])
        if done.any() and len(self.results) >= 200 and np.mean(self.results[-200:]) >= bar:
            for i in (~done).nonzero()[0]:
                infos[i] = {"terminal_observation": observations[i], "TimeLimit.truncated": True}
            self.stages, self.results = self.stages[1:], []
            return self.reset(), rewards, np.ones(WORLDS, bool), infos
        return observations, rewards, done, infos

    def get_attr(self, *_):
        return [None] * WORLDS

    close = set_attr = env_method = env_is_wrapped = get_attr


class Referee(BaseCallback):
    def __init__(self, study, discrete, every):
        super().__init__()
        self.goal, self.every, self.due, self.untimed = study["goal"], every, every, 0
        self.worlds = pilotage.make_vec(study["test"], 250, overrides={"task.use_actions": discrete})
        self.start = time.perf_counter()

    def successes(self, first_seed):
        scale = scaler(self.worlds.layout)
        observations, _ = self.worlds.reset(seed=first_seed)
        playing, count = np.ones(self.worlds.num_envs, bool), 0
        while playing.any():
            observations, *_, info = self.worlds.step(self.model.predict(scale(observations), deterministic=True)[0])
            if "is_success" in info:
                count += (info["is_success"] & playing).sum()
                playing &= ~info["_is_success"]
        return count

    def passes(self):
        """It gives up on the 1,000 episodes once too many have failed."""
        paused, played, won = time.perf_counter(), 0, 0
        while played < 1000 and played - won <= round(1000 * (1 - self.goal)):
            won += self.successes(played)
            played += self.worlds.num_envs
        print(f"{paused - self.start - self.untimed:.0f} s, {self.num_timesteps} steps: {won} of {played}", flush=True)
        self.untimed += time.perf_counter() - paused
        return played == 1000 and won >= round(1000 * self.goal)

    def _on_step(self):
        if self.num_timesteps < self.due:
            return True
        self.due += self.every
        return not self.passes()


def make_model(algorithm, worlds, study, seed):
    rate = 2e-3 if algorithm == "sac" else 1e-3
    common = {
        "gamma": study["discount"],
        "learning_rate": lambda left: rate * (0.02 + 0.98 * left),
        "policy_kwargs": {"net_arch": [128, 128], "activation_fn": torch.nn.ReLU},
        "seed": seed,
    }
    if algorithm == "ppo":
        worlds = VecNormalize(worlds, norm_obs=False, gamma=study["discount"])
        if not hasattr(worlds.action_space, "n"):
            common["policy_kwargs"]["log_std_init"] = -1.5
        entropy = 0.01 if hasattr(worlds.action_space, "n") else 0
        return stable_baselines3.PPO(
            "MlpPolicy", worlds, n_steps=128, batch_size=1024, n_epochs=4, ent_coef=entropy, **common
        )
    common |= {"batch_size": 256, "buffer_size": 500_000, "learning_starts": 5000, "train_freq": 1}
    common["n_steps"] = study["n_steps"]
    if algorithm == "sac":
        return stable_baselines3.SAC("MlpPolicy", worlds, ent_coef=0.01, tau=0.02, **common)
    return stable_baselines3.DQN(
        "MlpPolicy", worlds, tau=0.05, target_update_interval=WORLDS, exploration_final_eps=0.02, **common
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=STUDIES)
    parser.add_argument("algorithm", choices=["dqn", "sac", "ppo"])
    parser.add_argument("steps", type=float)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    chosen = parser.parse_args()
    torch.set_num_threads(chosen.threads)
    study, discrete = STUDIES[chosen.study], chosen.study == "uuv" and chosen.algorithm != "sac"
    referee = Referee(study, discrete, int(chosen.steps) // 10)
    worlds = Curriculum(chosen.study, study["stages"], discrete, chosen.seed)
    make_model(chosen.algorithm, worlds, study, chosen.seed).learn(int(chosen.steps) + WORLDS, referee)


if __name__ == "__main__":
    main()
