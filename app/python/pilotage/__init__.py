"""Pilotage's scenarios as Gymnasium and PettingZoo environments, simulated in C++, and its policies as `Pilot`.

A scenario is a file, a run folder or a shipped name. `stage` is the test stage by default. `overrides` change values
as `--set` does: `{"task.frames": 1}` or `["task.frames=1"]`. A fault in any of them raises `InputError`.
"""

from gymnasium.vector import AutoresetMode

from ._core import InputError, __version__, scenarios
from .parallel import ParallelEnv
from .pilot import Pilot
from .registration import register_ids
from .single import Env
from .vector import VectorEnv
from .worlds import Layout, Overrides, Quantity, Scenario

__all__ = [
    "Env",
    "InputError",
    "Layout",
    "ParallelEnv",
    "Pilot",
    "Quantity",
    "VectorEnv",
    "__version__",
    "make",
    "make_parallel",
    "make_vec",
    "scenarios",
]

register_ids()


def make(
    scenario: Scenario, *, stage: str | None = None, overrides: Overrides = (), render_mode: str | None = None
) -> Env:
    """One world. A team is one agent, who sees and drives every vehicle."""
    return Env(scenario, stage=stage, overrides=overrides, render_mode=render_mode)


def make_vec(
    scenario: Scenario,
    n: int,
    *,
    stage: str | None = None,
    overrides: Overrides = (),
    threads: int = 1,
    render_mode: str | None = None,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
) -> VectorEnv:
    """`n` such worlds, stepped in one call."""
    return VectorEnv(
        scenario,
        n,
        stage=stage,
        overrides=overrides,
        threads=threads,
        render_mode=render_mode,
        autoreset_mode=autoreset_mode,
    )


def make_parallel(
    scenario: Scenario, *, stage: str | None = None, overrides: Overrides = (), render_mode: str | None = None
) -> ParallelEnv:
    """One world, with an agent for each vehicle."""
    return ParallelEnv(scenario, stage=stage, overrides=overrides, render_mode=render_mode)
