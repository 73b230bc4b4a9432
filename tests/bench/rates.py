"""Training steps a second at equal settings: ours, Stable-Baselines3's, and any other program's SAC.

A peer is `--peer WIDTH=COMMAND`, where the command trains SAC on a pendulum and prints its microseconds a step.
"""

import argparse
import json
import subprocess
import time

import stable_baselines3
import torch

import pilotage

SHAPES = {64: 100, 256: 256}  # width: batch


def baselines_step(algorithm, width, batch, threads):
    torch.set_num_threads(threads)
    world = pilotage.make("uuv", overrides={"task.use_actions": algorithm in ("dqn", "ppo")})
    own = (
        {"n_steps": 8 * batch, "n_epochs": 10}
        if algorithm == "ppo"
        else {"learning_starts": 300, "train_freq": 1, "buffer_size": 100_000}
    )
    network = {"net_arch": [width, width], "activation_fn": torch.nn.ReLU}
    model = getattr(stable_baselines3, algorithm.upper())(
        "MlpPolicy", world, batch_size=batch, learning_rate=3e-4, policy_kwargs=network, seed=0, **own
    ).learn(350)
    steps, start = model.num_timesteps, time.perf_counter()
    while time.perf_counter() - start < 2:
        model.learn(100, reset_num_timesteps=False)
    return (time.perf_counter() - start) / (model.num_timesteps - steps) * 1e6


def ours(only):
    cases = json.loads(subprocess.check_output(["build/bin/pilotage", "bench", "--only", only, "--json"]))["cases"]
    return {case["name"]: case["value"] for case in cases}


def sac_flops(width, batch):
    """Of one update on the pendulum: every product that the gradients need, and no other."""
    actor, critic, inner = 3 * width + width**2 + 2 * width, 4 * width + width**2 + width, width**2 + width
    return 2 * batch * (3 * actor + inner + width + 2 * (4 * critic + 2 * inner + width))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", action="append", default=[])
    peers = [peer.split("=", 1) for peer in parser.parse_args().peer]
    cases = ours("update/") | ours("matrix peak")
    for width, batch in SHAPES.items():
        shape = f"{width} wide, batch {batch}"
        for algorithm in ("dqn", "sac", "ddpg", "ppo"):
            own = cases[f"update/{algorithm}, {shape}, float32"]
            theirs = [baselines_step(algorithm, width, batch, threads) for threads in (1, 2)]
            print(f"{algorithm}, {shape}: {own:.1f} us, against {theirs[0]:.0f} and {theirs[1]:.0f} on 1 and 2 threads")
        for precision in ("float32", "bfloat16"):
            if own := cases.get(f"update/sac on a pendulum, {shape}, {precision}"):
                peak = cases[f"matrix peak/{precision}"]
                share = sac_flops(width, batch) / own / 1e3 / peak
                print(f"sac on a pendulum, {shape}, {precision}: {own:.0f} us, {share:.0%} of {peak:.0f} GFLOP/s")
        for command in (command for size, command in peers if int(size) == width):
            theirs = float(subprocess.check_output(command, shell=True))
            share = sac_flops(width, batch) / theirs / 1e3 / cases["matrix peak/float32"]
            print(f"{command}: {theirs:.0f} us, {share:.0%}")


if __name__ == "__main__":
    main()
