"""Measures the figures of docs/learning.md: python3 tests/bench/learning.py PART [--seeds 1 2 3]."""

import argparse
import csv
import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PROGRAM = HERE.parents[1] / "build/bin/pilotage"
SPARSE = ["sparse-car", "sparse-rover", "sparse-submarine"]


def pilotage(*arguments: object) -> Any:
    command = [str(PROGRAM), *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True, text=True).stdout)


def train(scenario: Path, run: Path, seed: int, *overrides: str) -> str:
    """The whole process's time, how it ended, and the best policy's success in 1,000 test episodes."""
    start = time.monotonic()
    trained = pilotage("train", scenario, "--out", run, "--seed", seed, *[f"--set={each}" for each in overrides])
    seconds = time.monotonic() - start
    return f"{pilotage('eval', run)['success_rate']:.1%} in {seconds:.1f} s ({trained['ending']})"


def untuned(scratch: Path, seeds: list[int], group: str) -> None:
    for scenario in sorted((HERE / "untuned" / group).glob("*.yaml")):
        results = [train(scenario, scratch / f"{scenario.stem}-{seed}", seed) for seed in seeds]
        print(scenario.stem, *results, sep=" | ", flush=True)


def coach(scratch: Path, seeds: list[int]) -> None:
    """Each file is named after its true cause."""
    for scenario in sorted((HERE / "broken").glob("*.yaml")):
        broken = train(scenario, scratch / scenario.stem, seeds[0], "training.steps=400000")
        first = pilotage("diagnose", scratch / scenario.stem)["findings"][0]
        mended = train(scenario, scratch / f"{scenario.stem}-mended", seeds[0], *first["edits"])
        print(scenario.stem, broken, first["cause"], mended, sep=" | ", flush=True)


def steps_to_90(run: Path) -> str:
    with (run / "metrics.csv").open() as file:
        rows = csv.DictReader(file)
        return next((row["step"] for row in rows if float(row["validation/success_rate"] or 0) >= 0.9), "never")


def aids(scratch: Path, seeds: list[int]) -> None:
    common = ["training.validation={every: 10000, episodes: 100}", "training.stop={by_itself: true, patience: 1e6}"]
    means = {
        "none": ["training.head_starts=false"],
        "head starts": [],
        "teacher": ["training.head_starts=false", "training.teacher.source=planner"],
    }
    for name in SPARSE:
        for aid, overrides in means.items():
            runs = [scratch / f"{name}-{aid}-{seed}" for seed in seeds]
            for seed, run in zip(seeds, runs, strict=True):
                train(HERE / "untuned/first" / f"{name}.yaml", run, seed, "training.steps=1e6", *common, *overrides)
            print(name, aid, *map(steps_to_90, runs), sep=" | ", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["first", "second", "coach", "aids"])
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if options.part in ("first", "second"):
            untuned(Path(folder), options.seeds, options.part)
        else:
            {"coach": coach, "aids": aids}[options.part](Path(folder), options.seeds)


if __name__ == "__main__":
    main()
