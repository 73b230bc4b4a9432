import csv
import subprocess
import time

import pytest
from tensorboard.backend.event_processing import event_accumulator, plugin_event_accumulator
from tensorboard.util import tensor_util


def classic(run):
    reader = event_accumulator.EventAccumulator(str(run), size_guidance={"scalars": 0})
    return lambda: {
        tag: [(point.step, point.value) for point in reader.Scalars(tag)] for tag in reader.Reload().Tags()["scalars"]
    }


def current(run):
    reader = plugin_event_accumulator.EventAccumulator(str(run), tensor_size_guidance={"scalars": 10**6})
    return lambda: {
        tag: [(point.step, tensor_util.make_ndarray(point.tensor_proto).item()) for point in reader.Tensors(tag)]
        for tag in reader.Reload().Tags()["tensors"]
    }


def assert_same(series, run):
    rows = list(csv.DictReader((run / "metrics.csv").read_text().splitlines()))
    assert {"success_rate", "return", "loss/q"} <= series.keys()
    for tag in rows[0].keys() - {"step"}:
        expected = [(int(row["step"]), pytest.approx(float(row[tag]), rel=1e-6)) for row in rows if row[tag]]
        assert series.get(tag, []) == expected, tag


@pytest.mark.parametrize("reader", [classic, current])
def test_series_equal_the_csv_across_a_resume_and_a_kill(program, tmp_path, reader):
    run = tmp_path / "run"
    program.tiny("train", "uuv", run, "--set", "task.max_steps=30")
    watching = reader(run)
    assert_same(watching(), run)

    size = (run / "metrics.csv").stat().st_size
    killed = subprocess.Popen([program.path, "resume", run, "--steps", "1e9"])
    while (run / "metrics.csv").stat().st_size < 4 * size:
        time.sleep(0.01)
    killed.kill()
    killed.wait()
    assert len(watching()["stage"]) > 30  # rows that the resume below drops

    program("resume", run, "--steps", 9000)
    assert_same(reader(run)(), run)
    assert_same(watching(), run)
