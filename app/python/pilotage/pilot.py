"""A trained policy for use outside the simulator."""

import os
import warnings

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core


def _as_array(name: str, reading: ArrayLike) -> NDArray[np.float64]:
    try:
        array = np.ascontiguousarray(reading, np.float64)
    except (TypeError, ValueError) as error:
        raise _core.InputError(f"'{name}' must be numbers: {error}") from error
    if array.squeeze().ndim > 1 and not (name.endswith("neighbours") and array.shape[1:] == (5,)):
        raise _core.InputError(f"'{name}' cannot have the shape {array.shape}")
    return array


class Pilot:
    """Drives one vehicle: raw readings in, controls out. It needs neither LibTorch nor Qt.

    `policy` is a shipped name, a policy file or a run folder. Where several kinds of vehicle learned, `kind` names
    one; where each vehicle has a network of its own, `index` picks among those of the kind.
    """

    def __init__(self, policy: str | os.PathLike[str], *, kind: str | None = None, index: int = 0) -> None:
        self._pilot = _core.Pilot(os.fsencode(policy), kind or "", index)
        self.period = self._pilot.period()  # s between decisions
        self.inputs = tuple(self._pilot.inputs())  # the names of the readings that it needs
        if warning := self._pilot.describe_simulator_only():
            warnings.warn(warning, stacklevel=2)

    def reset(self) -> None:
        """Call it before each episode."""
        self._pilot.reset()

    def act(self, **readings: ArrayLike) -> dict[str, float]:
        """Readings that it does not need are ignored. A missing or misshapen one raises `InputError`."""
        return self._pilot.act({name: _as_array(name, readings[name]) for name in readings.keys() & self.inputs})
