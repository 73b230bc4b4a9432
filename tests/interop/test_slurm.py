"""A real Slurm of one node, on the loopback interface, with all its files in a temporary folder."""

import getpass
import json
import os
import shutil
import socket
import subprocess
import time

import pytest

CONFIGURATION = """
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket,cred_expire=5
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/controller.pid
SlurmdPidFile={folder}/node.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
MaxArraySize=2
MpiDefault=none
MailProg=/bin/true
NodeName={host} NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes={host} Default=YES State=UP
"""


def wait_for(condition, seconds=200):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def said(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture
def slurm(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("PATH", os.environ["PATH"] + ":/usr/sbin")
    if not all(map(shutil.which, ["munged", "slurmctld", "slurmd"])) or os.geteuid() != 0:
        pytest.skip("needs root, and Debian's slurm-wlm")
    folder = tmp_path_factory.mktemp("slurm")
    host = socket.gethostname().split(".")[0]
    text = CONFIGURATION.format(host=host, user=getpass.getuser(), folder=folder, ports=(free_port(), free_port()))
    (folder / "slurm.conf").write_text(text)
    (folder / "munge.key").write_bytes(os.urandom(64))
    monkeypatch.setenv("SLURM_CONF", str(folder / "slurm.conf"))
    files = {"socket": "socket", "key-file": "key", "pid-file": "pid", "seed-file": "seed"}
    options = [f"--{option}={folder}/munge.{ending}" for option, ending in files.items()]
    daemons = [subprocess.Popen(["munged", "--foreground", "--force", *options])]
    try:
        wait_for((folder / "munge.socket").exists, 10)
        daemons += [subprocess.Popen([name, "-D"]) for name in ("slurmctld", "slurmd")]
        wait_for(lambda: said("sinfo", "--noheader", "--format=%t") == "idle", 40)
        yield
    finally:
        said("scancel", "--me")
        for daemon in reversed(daemons):
            daemon.terminate()
            daemon.wait()


@pytest.mark.usefixtures("slurm")
def test_a_sweep_survives_a_requeue(program, tmp_path):
    folder, budget = tmp_path / "$(x); a_b%j", ["--steps", 1_500_000]
    job = program.tiny("sweep", "uuv", folder, "--seeds", 2, "--episodes", 10, "--slurm", *budget)["job"]
    run = folder / "1/seed-0"
    wait_for(lambda: (run / "metrics.csv").exists() and (run / "metrics.csv").stat().st_size > 5000)
    with pytest.raises(AssertionError, match="still in Slurm's queue"):
        program.tiny("sweep", "uuv", folder, "--seeds", 2, "--episodes", 10, "--slurm", *budget)
    subprocess.check_call(["scontrol", "requeue", f"{job}_0"])
    wait_for(lambda: "stopped at a checkpoint" in (folder / "slurm/0.log").read_text())
    assert 0 < json.loads((run / "status.json").read_text())["steps"] < 1_500_000

    wait_for((folder / "report.html").exists)
    result = program.tiny("sweep", "uuv", folder, "--seeds", 2, "--episodes", 10, "--slurm", *budget)
    assert [each["state"] for each in result["runs"]] == ["done", "done"]
    program.tiny("train", "uuv", tmp_path / "alone", *budget)
    assert (run / "last.safetensors").read_bytes() == (tmp_path / "alone/last.safetensors").read_bytes()


@pytest.mark.usefixtures("slurm")
def test_more_runs_than_an_array_holds_and_a_refusal(program, tmp_path):
    sweep = ["sweep", "uuv", tmp_path, "--episodes", 2, "--slurm"]
    assert len(program.tiny(*sweep, "--seeds", 3)["job"].split(",")) == 2
    wait_for((tmp_path / "report.html").exists)
    assert [each["state"] for each in program.tiny(*sweep, "--seeds", 3)["runs"]] == ["done"] * 3
    before = (tmp_path / "sweep.json").read_text()
    with pytest.raises(AssertionError, match="Slurm refused"):
        program.tiny(*sweep, "--seeds", 4, "--sbatch=--partition=missing")
    assert (tmp_path / "sweep.json").read_text() == before


@pytest.mark.usefixtures("slurm")
def test_a_job_goes_on_past_its_time_limit(program, tmp_path):
    job = program.tiny("sweep", "uuv", tmp_path, "--seeds", 1, "--steps", "1e9", "--slurm", "--sbatch=--time=1")["job"]
    log, status = tmp_path / "slurm/0.log", tmp_path / "1/seed-0/status.json"
    wait_for(lambda: log.exists() and "stopped at a checkpoint" in log.read_text())
    steps = json.loads(status.read_text())["steps"]
    wait_for(lambda: "Restarts=1" in said("scontrol", "show", "job", job), 20)
    wait_for(lambda: json.loads(status.read_text())["steps"] > steps)
    assert not (tmp_path / "report.html").exists()
