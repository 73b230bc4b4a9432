"""The C++ worlds as NumPy arrays, which the three interfaces share."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core

Scenario = str | os.PathLike[str]
Overrides = Mapping[str, object] | Sequence[str] | None
Floats = NDArray[np.float32]
Picture = NDArray[np.uint8]
Info = dict[str, Any]

RUNNING, TERMINATED, TRUNCATED, ABSENT = range(4)
RENDER_MODES = ["rgb_array"]


class Quantity(NamedTuple):
    """A run of values in SI units. A sensor's may pass `low` and `high`, which are only what the studio scales by."""

    name: str
    size: int
    unit: str
    low: float
    high: float


@dataclass(frozen=True)
class Layout:
    """What one vehicle's observation and action hold."""

    frame: tuple[Quantity, ...]
    frames: int  # oldest first
    controls: tuple[Quantity, ...]
    actions: tuple[str, ...]  # empty where the agent sets the controls itself
    period: float  # s between decisions

    @property
    def observation_size(self) -> int:
        return self.frames * sum(part.size for part in self.frame)

    @property
    def action_size(self) -> int:
        return 1 if self.actions else len(self.controls)


def _assignments(overrides: Overrides) -> list[str]:
    if not isinstance(overrides, Mapping):
        return [overrides] if isinstance(overrides, str) else list(overrides or ())

    def text(value: object) -> str:
        if value is None or isinstance(value, str):
            return value if value is not None else "none"
        return json.dumps(value, ensure_ascii=False, default=lambda array: array.tolist())

    return [f"{path}={text(value)}" for path, value in overrides.items()]


class Worlds:
    """Its arrays look into C++ memory that the next step overwrites, so they are copied before users get them."""

    def __init__(self, scenario: Scenario, stage: str | None, overrides: Overrides, count: int, threads: int) -> None:
        self._open(_core.Stage.find(os.fsencode(scenario), stage or "", _assignments(overrides)), count, threads)
        self._seeded = [False] * count

    def __getstate__(self) -> tuple[Any, ...]:
        return self._arguments, self._seeded, self._set.save()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        arguments, self._seeded, stored = state
        self._open(*arguments)
        self._set.load(stored)

    def _open(self, stage: _core.Stage, count: int, threads: int) -> None:
        self._arguments = stage, count, threads
        self._set = _core.WorldSet(stage, count, threads)
        described = self._set.describe()
        self.vehicles = described["vehicles"]
        self.detail_names = described["details"]
        self.endings = described["outcomes"]
        self.layouts = {
            name: Layout(
                tuple(map(Quantity._make, kind["segments"])),
                kind["frames"],
                tuple(map(Quantity._make, kind["controls"])),
                tuple(kind["actions"]),
                described["period"],
            )
            for name, kind in described["kinds"].items()
        }
        self.layout = self.layouts[self.vehicles[0]]
        arrays = self._set.arrays()

        def view(name: str, kind: DTypeLike, *shape: int) -> NDArray[Any]:
            return np.frombuffer(arrays[name], kind).reshape(shape)

        team = len(self.vehicles)
        self.observations = view("observations", np.float32, count, -1)
        self.last_observations = view("last_observations", np.float32, count, -1)
        self.rewards = view("rewards", np.float32, count, team)
        self.status = view("status", np.uint8, count, team)
        self.outcomes = view("outcomes", np.int32, count)
        self.vehicle_outcomes = view("vehicle_outcomes", np.int32, count, team)
        self.details = view("details", np.float64, -1, count, team)
        self.last_details = view("last_details", np.float64, -1, count, team)

    def observation_space(self, vehicles: Sequence[str]) -> spaces.Box:
        return spaces.Box(-np.inf, np.inf, (sum(self.layouts[kind].observation_size for kind in vehicles),), np.float32)

    def action_space(self, vehicles: Sequence[str]) -> spaces.Space[Any]:
        choices = [len(self.layouts[kind].actions) for kind in vehicles]
        if all(choices):
            return spaces.Discrete(choices[0]) if len(vehicles) == 1 else spaces.MultiDiscrete(choices)
        if any(choices):
            raise _core.InputError(
                "only some kinds have discrete actions; use make_parallel, or task.use_actions=false"
            )
        controls = [control for kind in vehicles for control in self.layouts[kind].controls]
        return spaces.Box(
            np.array([control.low for control in controls], np.float32),
            np.array([control.high for control in controls], np.float32),
        )

    def reset(self, world: int, seed: int | None) -> None:
        if seed is None and not self._seeded[world]:
            seed = int.from_bytes(os.urandom(7), "little")
        if seed is not None and not 0 <= seed < 2**64:
            raise _core.InputError(f"a seed must be from 0 to 2^64 - 1, not {seed}")
        self._set.reset(world, seed)
        self._seeded[world] = True

    def step(self, actions: ArrayLike, restart: _core.Restart = _core.Restart.DISABLED) -> None:
        self._set.step(np.ascontiguousarray(actions, np.float32), restart)

    def readings(self, world: int, vehicle: int) -> Info:
        def shaped(name: str, values: list[float]) -> float | NDArray[np.float64]:
            if name.endswith("neighbours"):
                return np.reshape(values, (-1, 5))
            return values[0] if len(values) == 1 and not name.endswith("ranges") else np.array(values)

        return {name: shaped(name, values) for name, values in self._set.readings(world, vehicle).items()}

    def picture(self, world: int) -> Picture:
        return np.frombuffer(self._set.picture(world), np.uint8).reshape(_core.PICTURE_SHAPE)

    def metadata(self, render_mode: str | None) -> Info:
        """As Gymnasium names it. Raises `InputError` for a mode that is not offered."""
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise _core.InputError(f"render_mode must be None or 'rgb_array', not {render_mode!r}")
        return {"render_modes": RENDER_MODES, "render_fps": min(max(round(1 / self.layout.period), 10), 60)}

    def team_rewards(self) -> Floats:
        """By world, the mean over its vehicles: an episode's sum is the studio's return."""
        rewards: Floats = self.rewards[:, 0].copy() if len(self.vehicles) == 1 else self.rewards.mean(1)
        return rewards

    def team_info(self, details: NDArray[np.float64], world: int) -> Info:
        """Numbers for one vehicle, and arrays by vehicle for a team."""
        values = details[:, world, 0].tolist() if len(self.vehicles) == 1 else details[:, world].copy()
        return dict(zip(self.detail_names, values, strict=True))

    def ending(self, outcome: int) -> Info:
        name, success = self.endings[outcome]
        return {"outcome": name, "is_success": success}

    def cut_short(self, world: int) -> bool:
        return TRUNCATED in self.status[world].tolist()
