"""Stable-Baselines3's interface to many worlds. Only this module needs that library."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import base_vec_env

from ._core import Restart
from .worlds import Floats, Info, Overrides, Picture, Scenario, Worlds

Indices = base_vec_env.VecEnvIndices


class VecEnv(base_vec_env.VecEnv):
    """`n` worlds, stepped in one call into C++. Seeds and `info` are as in `pilotage.make`."""

    def __init__(
        self,
        scenario: Scenario,
        n: int,
        *,
        stage: str | None = None,
        overrides: Overrides = (),
        threads: int = 1,
        render_mode: str | None = None,
    ) -> None:
        worlds = self._worlds = Worlds(scenario, stage, overrides, n, threads)
        metadata = worlds.metadata(render_mode)
        self.layout = worlds.layout
        self.layouts = worlds.layouts
        self.render_mode = render_mode
        super().__init__(n, worlds.observation_space(worlds.vehicles), worlds.action_space(worlds.vehicles))
        self.metadata |= {"render_fps": metadata["render_fps"]}

    def reset(self) -> Floats:
        for world, seed in enumerate(self._seeds):
            self._worlds.reset(world, seed)
            self.reset_infos[world] = self._worlds.team_info(self._worlds.details, world)
        self._reset_seeds()
        self._reset_options()
        return self._worlds.observations.copy()

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Floats, Floats, NDArray[np.bool_], list[Info]]:
        worlds = self._worlds
        worlds.step(self._actions, Restart.SAME_STEP)
        infos = [worlds.team_info(worlds.details, world) for world in range(self.num_envs)]
        ended = worlds.outcomes >= 0
        for world in ended.nonzero()[0].tolist():
            self.reset_infos[world] = infos[world]
            infos[world] = worlds.team_info(worlds.last_details, world) | worlds.ending(worlds.outcomes[world])
            infos[world]["terminal_observation"] = worlds.last_observations[world].copy()
            infos[world]["TimeLimit.truncated"] = worlds.cut_short(world)
        return worlds.observations.copy(), worlds.team_rewards(), ended, infos

    def get_images(self) -> list[Picture]:
        return [self._worlds.picture(world) for world in range(self.num_envs)]

    def close(self) -> None:
        """There is nothing to release."""

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        """The worlds share their attributes, which are this object's."""
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        setattr(self, attr_name, value)

    def env_method(
        self, method_name: str, *method_args: Any, indices: Indices = None, **method_kwargs: Any
    ) -> list[Any]:
        raise AttributeError(f"the worlds are not Python objects, and have no method {method_name!r}")

    def env_is_wrapped(
        self, wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]], indices: Indices = None
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
