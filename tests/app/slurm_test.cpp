#include <csignal>

#include "compare/sweep.h"
#include "program.h"
#include "support/suite.h"

namespace pilotage {

/// Against scripts that stand in for Slurm's commands. tests/interop runs the real ones.
class SlurmTest : public QObject {
  Q_OBJECT

  fs::path path(const std::string& name) const { return fs::path(files_->path().toStdString()) / name; }
  QString textOf(const std::string& name) const {
    return fs::exists(path(name)) ? QString::fromStdString(readFile(path(name))) : "";
  }

  /// It notes its arguments in NAME.calls, a line for each call.
  void mock(const std::string& name, const std::string& body) const {
    writeFile(path(name), "#!/bin/sh\necho \"$*\" >>\"$0.calls\"\n" + body + "\n");
    fs::permissions(path(name), fs::perms::owner_all);
  }

  Program sweep(const QStringList& more) const {
    return Program(QStringList{"sweep", "uuv", "--out", files_->filePath("sweep"), "--episodes", "2", "--json"} +
                   asOptions(tiny()) + more);
  }

  void startTask(QProcess& shell, const char* script, int index) const {
    shell.start("env", {"SLURM_ARRAY_JOB_ID=1", QString("SLURM_ARRAY_TASK_ID=%1").arg(index), "sh",
                        files_->filePath("sweep/slurm/") + script});
  }

  std::optional<QTemporaryDir> files_;
  QByteArray searchPath_ = qgetenv("PATH");

 private Q_SLOTS:
  void init() {
    qputenv("PATH", files_.emplace().path().toUtf8() + ":" + searchPath_);
    mock("sbatch", "wc -l <\"$0.calls\"");
    mock("squeue", "");
    mock("scontrol", "echo 'MaxArraySize            = 4'");
  }

  void cleanup() { qputenv("PATH", searchPath_); }

  void arraysStayWithinTheLimit() {
    QCOMPARE(sweep({"--slurm", "--seeds", "6"}).json["job"].toString(), "1,2");
    const QStringList calls = textOf("sbatch.calls").split('\n');
    QVERIFY(calls[0].startsWith("--array=0-3 ") && calls[1].startsWith("--array=0-1 "));
    QVERIFY(calls[1].endsWith("/tasks-4.sh") && calls[2].startsWith("--dependency=afterany:1:2 "));
    QProcess shell;
    startTask(shell, "tasks-4.sh", 1);
    QVERIFY(shell.waitForFinished(60'000) && shell.exitCode() == 0);
    QCOMPARE(Sweep::open(path("sweep")).missing(), (std::vector{0, 1, 2, 3, 4}));
  }

  void aRefusalLeavesTheSweepAlone() {
    const QStringList more{"--seeds", "3", "--vary", "training.discount=0.9,0.8"};
    QCOMPARE(sweep({"--slurm", "--seeds", "2", "--vary", "training.discount=0.9"}).status, 0);
    const QString before = textOf("sweep/sweep.json");
    const auto refuses = [&](const QStringList& options, const char* why) {
      const Program program = sweep(options);
      return program.status == 2 && program.errors.contains(why) && textOf("sweep/sweep.json") == before &&
             !fs::exists(path("sweep/2-discount-0-8"));
    };
    mock("squeue", "echo 1_0");
    QVERIFY(refuses(more + QStringList{"--slurm"}, "still in Slurm's queue"));
    QVERIFY(refuses(more, "still in Slurm's queue"));
    mock("squeue", "echo 'slurm_load_jobs error: Socket timed out' >&2; exit 1");
    QVERIFY(refuses(more + QStringList{"--slurm"}, "Socket timed out"));
    mock("squeue", "echo 'slurm_load_jobs error: Invalid job id specified' >&2; exit 1");
    {
      const RunLock running(path("sweep"));
      QVERIFY(refuses(more, "is being trained"));
    }
    mock("sbatch", "echo 'invalid partition' >&2; exit 1");
    QVERIFY(refuses(more + QStringList{"--slurm"}, "invalid partition"));
    QVERIFY(refuses({"--slurm", "--seeds", "3", "--vary", "training.discount=0.9"}, "invalid partition"));
    mock("sbatch", "echo 7");
    QCOMPARE(sweep(more + QStringList{"--slurm"}).status, 0);
    QCOMPARE(Sweep::open(path("sweep")).tasks(), 6);
  }

  void tasksThatWereAcceptedKeepTheirSweep() {
    mock("sbatch", "[ $(wc -l <\"$0.calls\") = 1 ] && echo 5");
    VERIFY_CONTAINS(sweep({"--slurm", "--seeds", "6"}).errors, "Job 5 was accepted");
    QCOMPARE(textOf("sweep/slurm/job"), "5");
    QCOMPARE(Sweep::open(path("sweep")).tasks(), 6);
  }

  void aJobRequeuesItselfNearItsLimitButNotWhenCancelled() {
    QCOMPARE(sweep({"--slurm", "--seeds", "1", "--steps", "1e9"}).status, 0);
    const RunFolder run = Sweep::open(path("sweep")).run(0);
    for (const int signal : {SIGTERM, SIGUSR1}) {
      const size_t rows = run.readMetrics().rows.size();
      QProcess shell;
      startTask(shell, "tasks.sh", 0);
      QVERIFY(QTest::qWaitFor([&] { return run.readMetrics().rows.size() > rows + 1; }, 60'000));
      ::kill(static_cast<pid_t>(shell.processId()), signal);
      QVERIFY(shell.waitForFinished(60'000));
      QVERIFY(run.readStatus().steps >= run.readMetrics().rows.back()[0]);
      QCOMPARE(textOf("scontrol.calls").contains("requeue 1_0"), signal == SIGUSR1);
    }
  }
};

PILOTAGE_SUITE(SlurmTest)

}  // namespace pilotage

#include "slurm_test.moc"
