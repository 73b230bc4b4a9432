"""Gymnasium's interface to many worlds."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._core import Restart
from .worlds import RENDER_MODES, TRUNCATED, Floats, Info, Overrides, Scenario, Worlds

Flags = NDArray[np.bool_]


class VectorEnv(gymnasium.vector.VectorEnv[Floats, Any, NDArray[Any]]):
    """By default, as in Gymnasium, a world whose episode has ended uses its next step to begin another."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": RENDER_MODES}  # noqa: RUF012 - as declared

    def __init__(
        self,
        scenario: Scenario,
        n: int,
        *,
        stage: str | None = None,
        overrides: Overrides = (),
        threads: int = 1,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self._worlds = Worlds(scenario, stage, overrides, n, threads)
        self.metadata = self._worlds.metadata(render_mode) | {"autoreset_mode": AutoresetMode(autoreset_mode)}
        self.render_mode = render_mode
        self._restart: Restart = getattr(Restart, AutoresetMode(autoreset_mode).name)
        team = len(self._worlds.vehicles)
        self.layout = self._worlds.layout
        self.layouts = self._worlds.layouts
        self.num_envs = n
        self.single_observation_space = self._worlds.observation_space(self._worlds.vehicles)
        self.single_action_space = self._worlds.action_space(self._worlds.vehicles)
        self.observation_space = batch_space(self.single_observation_space, n)
        self.action_space = batch_space(self.single_action_space, n)
        self._vehicles: int | slice = 0 if team == 1 else slice(None)
        self._mask_names = ["_" + name for name in self._worlds.detail_names]
        self._masks = dict.fromkeys(self._mask_names, np.broadcast_to(True, n))
        names, successes = zip(*self._worlds.endings, ("", False), strict=True)
        self._outcome_names = np.array(names, object)
        self._successes = np.array(successes)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Floats, Info]:
        """World i is seeded with `seed + i`. `options["reset_mask"]` picks the worlds to reset."""
        count = self.num_envs
        seeds = seed if isinstance(seed, Sequence) else [None if seed is None else seed + i for i in range(count)]
        wanted = (options or {}).get("reset_mask", [True] * count)
        for world, own_seed, chosen in zip(range(count), seeds, wanted, strict=True):
            if chosen:
                self._worlds.reset(world, own_seed)
        return self._observations(), self._info(self._worlds.details, self._masks)

    def step(self, actions: Any) -> tuple[Floats, NDArray[Any], Flags, Flags, Info]:
        worlds = self._worlds
        worlds.step(actions, self._restart)
        info = self._info(worlds.details, self._masks)
        ended = worlds.outcomes >= 0
        if not np.count_nonzero(ended):
            return self._observations(), worlds.team_rewards(), ended, ended.copy(), info
        truncated = ended & (worlds.status == TRUNCATED).any(1)
        ending = {"outcome": self._outcome_names[worlds.outcomes], "is_success": self._successes[worlds.outcomes]}
        ending |= {"_outcome": ended, "_is_success": ended}
        info.update(ending)
        if self._restart == Restart.SAME_STEP:
            final_observations = np.full(self.num_envs, None, object)
            for world in ended.nonzero()[0].tolist():
                final_observations[world] = worlds.last_observations[world].flatten()
            final_info = self._info(worlds.last_details, dict.fromkeys(self._mask_names, ended)) | ending
            info.update(final_obs=final_observations, _final_obs=ended, final_info=final_info, _final_info=ended)
        return self._observations(), worlds.team_rewards(), ended ^ truncated, truncated, info

    def render(self) -> Any:
        """A picture of each world; None without a `render_mode`."""
        return tuple(map(self._worlds.picture, range(self.num_envs))) if self.render_mode else None

    def _observations(self) -> Floats:
        return self._worlds.observations.copy()

    def _info(self, details: NDArray[np.float64], masks: Info) -> Info:
        info = masks.copy()
        info.update(zip(self._worlds.detail_names, details[:, :, self._vehicles].copy(), strict=True))
        return info
