"""PettingZoo's parallel interface to a team."""

from collections.abc import Mapping
from importlib.util import find_spec
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces

from ._core import InputError
from .worlds import RUNNING, TERMINATED, TRUNCATED, Floats, Info, Overrides, Picture, Scenario, Worlds

# PettingZoo's wrappers insist on its base class, which is all that it is needed for.
if not TYPE_CHECKING and find_spec("pettingzoo"):
    from pettingzoo import ParallelEnv as Base
else:
    Base = object


class ParallelEnv(Base):
    """Agents are named after their vehicles, as in `uav_0`. One that has finished leaves `agents`."""

    def __init__(
        self, scenario: Scenario, *, stage: str | None = None, overrides: Overrides = (), render_mode: str | None = None
    ) -> None:
        self._worlds = Worlds(scenario, stage, overrides, 1, 1)
        self.metadata = self._worlds.metadata(render_mode) | {"name": "pilotage"}
        self.render_mode = render_mode
        self.layout = self._worlds.layout
        vehicles = self._worlds.vehicles
        self.possible_agents = [f"{kind}_{vehicles[:place].count(kind)}" for place, kind in enumerate(vehicles)]
        self.agents: list[str] = []
        self.layouts = self._worlds.layouts
        kinds = dict(zip(self.possible_agents, vehicles, strict=True))
        self.observation_spaces = {agent: self._worlds.observation_space([kind]) for agent, kind in kinds.items()}
        self.action_spaces = {agent: self._worlds.action_space([kind]) for agent, kind in kinds.items()}
        self.state_space = self._worlds.observation_space(vehicles)
        self._places = {agent: place for place, agent in enumerate(self.possible_agents)}
        action_sizes = [self.layouts[kind].action_size for kind in vehicles]
        self._actions = np.zeros(sum(action_sizes), np.float32)
        self._action_slices = self._slices(action_sizes)
        self._observation_slices = self._slices([self.layouts[kind].observation_size for kind in vehicles])

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    @property
    def unwrapped(self) -> "ParallelEnv":
        return self

    def observation_space(self, agent: str) -> spaces.Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def state(self) -> Floats:
        """Every vehicle's observation, for a central critic."""
        return self._worlds.observations.flatten()

    def reset(self, seed: int | None = None, options: Info | None = None) -> tuple[dict[str, Floats], dict[str, Info]]:
        self._worlds.reset(0, seed)
        self.agents = self.possible_agents.copy()
        return self._observations(), self._infos()

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Floats], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]:
        """`is_success` is the agent's own. The last to finish also get `team_success`, which is what `eval` counts."""
        worlds = self._worlds
        for agent in self.agents:
            own = self._actions[self._action_slices[agent]]
            if agent not in actions or np.size(actions[agent]) != own.size:
                raise InputError(f"{agent} needs an action of {own.size} values")
            own[:] = actions[agent]
        worlds.step(self._actions)
        observations, infos = self._observations(), self._infos()
        status = {agent: worlds.status.item(self._places[agent]) for agent in self.agents}
        for agent in self.agents:
            if status[agent] != RUNNING:
                infos[agent].update(worlds.ending(worlds.vehicle_outcomes.item(self._places[agent])))
            if worlds.outcomes.item() >= 0:
                infos[agent]["team_success"] = worlds.endings[worlds.outcomes.item()][1]
        self.agents = [agent for agent in status if status[agent] == RUNNING]
        return (
            observations,
            {agent: worlds.rewards.item(self._places[agent]) for agent in status},
            {agent: status[agent] == TERMINATED for agent in status},
            {agent: status[agent] == TRUNCATED for agent in status},
            infos,
        )

    def readings(self, agent: str) -> Info:
        """What its sensors last measured, as `Pilot.act` takes it."""
        return self._worlds.readings(0, self._places[agent])

    def render(self) -> Picture | None:
        return self._worlds.picture(0) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""

    def _slices(self, sizes: list[int]) -> dict[str, slice]:
        bounds = pairwise(accumulate(sizes, initial=0))
        return {agent: slice(*own) for agent, own in zip(self.possible_agents, bounds, strict=True)}

    def _observations(self) -> dict[str, Floats]:
        row = self._worlds.observations[0]
        return {agent: row[self._observation_slices[agent]].copy() for agent in self.agents}

    def _infos(self) -> dict[str, Info]:
        rows = self._worlds.details[:, 0].T.tolist()
        names = self._worlds.detail_names
        return {agent: dict(zip(names, rows[self._places[agent]], strict=True)) for agent in self.agents}
