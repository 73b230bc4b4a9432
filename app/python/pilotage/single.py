"""Gymnasium's interface to one world."""

from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec

from .worlds import RENDER_MODES, Floats, Info, Overrides, Scenario, Worlds


class Env(gymnasium.Env[Floats, Any]):
    """`reset(seed=s)` plays test episode s, and decides the episodes after it."""

    metadata = {"render_modes": RENDER_MODES}  # noqa: RUF012 - as Gymnasium declares it

    def __init__(
        self, scenario: Scenario, *, stage: str | None = None, overrides: Overrides = (), render_mode: str | None = None
    ) -> None:
        self._worlds = Worlds(scenario, stage, overrides, 1, 1)
        self.metadata = self._worlds.metadata(render_mode)
        self.render_mode = render_mode
        self.layout = self._worlds.layout
        self.layouts = self._worlds.layouts
        self.observation_space = self._worlds.observation_space(self._worlds.vehicles)
        self.action_space = self._worlds.action_space(self._worlds.vehicles)
        arguments = {"scenario": scenario, "stage": stage, "overrides": overrides, "render_mode": render_mode}
        self.spec = EnvSpec("Pilotage/Scenario-v0", "pilotage:Env", kwargs=arguments)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        self._worlds.reset(0, seed)
        return self._worlds.observations.flatten(), self._worlds.team_info(self._worlds.details, 0)

    def step(self, action: Any) -> tuple[Floats, float, bool, bool, Info]:
        worlds = self._worlds
        worlds.step(action)
        info = worlds.team_info(worlds.details, 0)
        outcome = worlds.outcomes.item()
        ended = outcome >= 0
        truncated = ended and worlds.cut_short(0)
        if ended:
            info.update(worlds.ending(outcome))
        return worlds.observations.flatten(), worlds.team_rewards().item(), ended and not truncated, truncated, info

    def render(self) -> Any:
        """An array of rows, columns and colours; None without a `render_mode`."""
        return self._worlds.picture(0) if self.render_mode else None

    def readings(self) -> Info:
        """What the first vehicle's sensors last measured, as `Pilot.act` takes it."""
        return self._worlds.readings(0, 0)
