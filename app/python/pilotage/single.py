"""Gymnasium's interface to one world."""

from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec

from .worlds import Floats, Info, Overrides, Scenario, Worlds


class Env(gymnasium.Env[Floats, Any]):
    """`reset(seed=s)` plays test episode s, and decides the episodes after it."""

    def __init__(self, scenario: Scenario, *, stage: str | None = None, overrides: Overrides = ()) -> None:
        self._worlds = Worlds(scenario, stage, overrides, 1, 1)
        self.layout = self._worlds.layout
        self.layouts = self._worlds.layouts
        self.observation_space = self._worlds.observation_space(self._worlds.vehicles)
        self.action_space = self._worlds.action_space(self._worlds.vehicles)
        arguments = {"scenario": scenario, "stage": stage, "overrides": overrides}
        self.spec = EnvSpec("Pilotage-v0", "pilotage:Env", kwargs=arguments)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        self._worlds.reset(0, seed)
        return self._worlds.observations.flatten(), self._worlds.team_info(self._worlds.details, 0)

    def step(self, action: Any) -> tuple[Floats, float, bool, bool, Info]:
        worlds = self._worlds
        worlds.step(action, restart=False)
        info = worlds.team_info(worlds.details, 0)
        outcome = worlds.outcomes.item()
        ended = outcome >= 0
        truncated = ended and worlds.cut_short(0)
        if ended:
            info.update(worlds.ending(outcome))
        return worlds.observations.flatten(), worlds.team_rewards().item(), ended and not truncated, truncated, info

    def readings(self) -> Info:
        """What the first vehicle's sensors last measured, as `Pilot.act` takes it."""
        return self._worlds.readings(0, 0)
