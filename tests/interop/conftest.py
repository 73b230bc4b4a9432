import json
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TINY = (
    "training={steps: 6000, worlds: 16, hidden: [24, 24], batch: 32, log_every: 500, ppo: {rollout: 16},"
    " validation: {every: 2000, episodes: 5}, replay: {size: 2000, warmup_steps: 300, steps_per_update: 16}}"
)


class Program:
    path = ROOT / "build/bin/pilotage"

    def __call__(self, *arguments):
        done = subprocess.run([self.path, *map(str, arguments), "--json"], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def tiny(self, command, scenario, folder, *more):
        return self(command, scenario, "--out", folder, "--set", TINY, *more)


@pytest.fixture
def program():
    return Program()


@pytest.fixture
def root():
    return ROOT
