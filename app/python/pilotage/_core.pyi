from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

__version__: str

class InputError(ValueError): ...

class Description(TypedDict):
    vehicles: list[str]
    segments: list[tuple[str, int, str, float, float]]
    controls: list[tuple[str, int, str, float, float]]
    actions: list[str]
    outcomes: list[tuple[str, bool]]
    details: list[str]
    frames: int
    period: float

class WorldSet:
    def __init__(self, scenario: bytes, stage: str, overrides: list[str], worlds: int, threads: int, /) -> None: ...
    def reset(self, world: int, seed: int | None, /) -> None: ...
    def step(self, actions: NDArray[np.float32], restart: bool, /) -> None: ...
    def arrays(self) -> dict[str, memoryview]: ...
    def describe(self) -> Description: ...

def scenarios() -> list[str]: ...
