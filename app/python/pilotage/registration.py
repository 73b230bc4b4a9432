"""The ids that `gymnasium.make` and `gymnasium.make_vec` know."""

from typing import Any

import gymnasium

from ._core import scenarios
from .vector import VectorEnv


def make_vector(num_envs: int, scenario: str, **options: Any) -> VectorEnv:
    return VectorEnv(scenario, num_envs, **options)


def register_ids() -> None:
    """`Pilotage/NAME-v0` for each shipped scenario, and `Pilotage/Scenario-v0`, which takes `scenario=`."""
    arguments = {name: {"scenario": name} for name in scenarios()} | {"Scenario": {}}
    for name, own in arguments.items():
        gymnasium.register(
            f"Pilotage/{name}-v0", "pilotage:Env", vector_entry_point=f"{__name__}:make_vector", kwargs=own
        )
