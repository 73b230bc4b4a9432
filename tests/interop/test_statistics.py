import json

import numpy as np
import pytest
from scipy import stats


def assert_interval_is_students(group):
    scores = group["scores"]
    iqm = stats.trim_mean(scores, 0.25)
    assert group["iqm"]["value"] == pytest.approx(iqm, rel=1e-12)
    low, high = stats.ttest_1samp(scores, 0).confidence_interval(0.96)
    shift = iqm - np.mean(scores)
    assert group["iqm"]["interval"] == pytest.approx([low + min(shift, 0), high + max(shift, 0)])


def test_the_table_agrees_with_scipy(program, tmp_path):
    program.tiny("sweep", "uuv", tmp_path, "--seeds", 9, "--episodes", 20, "--vary", "training.discount=0.9,0.99")
    baseline, other = program("compare", tmp_path, "--measure", "return")["groups"]
    assert len(set(baseline["scores"])) == 9
    for group in (baseline, other):
        assert_interval_is_students(group)
    wins = stats.mannwhitneyu(other["scores"], baseline["scores"]).statistic
    assert other["improvement"]["value"] == pytest.approx(wins / (9 * 9))


def test_all_or_nothing_seeds_get_clopper_and_pearsons_interval(program, tmp_path):
    program.tiny("sweep", "uuv", tmp_path, "--seeds", 12, "--episodes", 1, "--steps", 16)
    for seed in range(12):
        file = tmp_path / f"1/seed-{seed}/test.json"
        stored = json.loads(file.read_text())
        stored["tests"][0]["success_rate"] = float(seed < 11)
        file.write_text(json.dumps(stored))
    low, high = stats.binomtest(11, 12).proportion_ci(method="exact")
    assert 0.5 < low < 0.75 < high  # so the interquartile mean of such seeds lies between `low` and 1
    assert program("compare", tmp_path)["groups"][0]["iqm"]["interval"] == pytest.approx([low, 1])


def test_evals_interval_is_wilsons(program):
    result = program("eval", "straight", "--scenario", "uuv", "--stage", "one_rock", "--episodes", 300)
    interval = stats.binomtest(round(300 * result["success_rate"]), 300).proportion_ci(method="wilson")
    assert result["success_interval"] == pytest.approx(list(interval))
