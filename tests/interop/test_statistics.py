import numpy as np
import pytest
from scipy import stats


def iqm(scores, axis=0):
    return stats.trim_mean(scores, 0.25, axis)


def chance(first, second, axis=0):
    return stats.mannwhitneyu(first, second, axis=axis, method="asymptotic").statistic / (9 * 9)


def assert_agrees(estimate, statistic, *samples):
    assert estimate["value"] == pytest.approx(statistic(*samples), rel=1e-12)
    bootstrap = stats.bootstrap(samples, statistic, n_resamples=50_000, method="percentile", rng=0)
    # Two bootstraps differ by chance, so ours is placed within SciPy's distribution.
    for end, share in zip(estimate["interval"], (0.025, 0.975), strict=True):
        low, high = np.quantile(bootstrap.bootstrap_distribution, [share - 0.005, share + 0.005])
        assert low - 1e-9 <= end <= high + 1e-9


def test_the_table_agrees_with_scipy(program, tmp_path):
    program.tiny("sweep", "uuv", tmp_path, "--seeds", 9, "--episodes", 20, "--vary", "training.discount=0.9,0.99")
    baseline, other = program("compare", tmp_path, "--measure", "return")["groups"]
    assert len(set(baseline["scores"])) == 9
    for group in (baseline, other):
        assert_agrees(group["iqm"], iqm, group["scores"])
    assert_agrees(other["improvement"], chance, other["scores"], baseline["scores"])


def test_evals_interval_is_wilsons(program):
    result = program("eval", "straight", "--scenario", "uuv", "--stage", "one_rock", "--episodes", 300)
    interval = stats.binomtest(round(300 * result["success_rate"]), 300).proportion_ci(method="wilson")
    assert result["success_interval"] == pytest.approx(list(interval))
