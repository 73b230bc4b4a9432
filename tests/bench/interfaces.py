"""Microseconds for one world's step through each Python interface, under random actions, beside the native one."""

import json
import subprocess
import time

import pilotage


def timed(step, actions):
    start, calls = time.perf_counter(), 0
    while time.perf_counter() - start < 0.5:
        for action in actions:
            step(action)
        calls += len(actions)
    return (time.perf_counter() - start) / calls * 1e6


def single(study):
    env = pilotage.make(study)
    env.reset(seed=0)
    return timed(
        lambda action: any(env.step(action)[2:4]) and env.reset(), [env.action_space.sample() for _ in range(500)]
    )


def vector(study, count):
    env = pilotage.make_vec(study, count)
    env.reset(seed=0)
    return timed(env.step, [env.action_space.sample() for _ in range(100)]) / count


def parallel(study):
    env = pilotage.make_parallel(study)
    actions = [{agent: env.action_space(agent).sample() for agent in env.possible_agents} for _ in range(500)]
    return timed(lambda action: env.step(action) if env.agents else env.reset(), actions)


for study in ("uuv", "mine", "swarm", "search", "convoy"):
    said = subprocess.check_output(["build/bin/pilotage", "bench", "--only", f"step/{study}", "--json"])
    [native] = (case["value"] for case in json.loads(said)["cases"] if case["name"] == f"step/{study}")
    vectors = ", ".join(f"{count} worlds {vector(study, count):.1f}" for count in (8, 64, 1024))
    print(f"{study}: native {native:.1f}, make {single(study):.1f}, {vectors}, parallel {parallel(study):.1f}")
