import onnx
import pytest


@pytest.mark.parametrize(("study", "seconds"), [("mine", 0.05), ("swarm", 0.25)])
def test_a_model_gives_its_own_decision_period(program, tmp_path, study, seconds):
    program("export", study, "--out", tmp_path / "policy.onnx")
    metadata = {entry.key: entry.value for entry in onnx.load(tmp_path / "policy.onnx").metadata_props}
    assert float(metadata["decision_period_s"]) == seconds
