#include "base/machine.h"

#include "support/scenes.h"
#include "support/suite.h"

namespace pilotage {

class MachineTest : public QObject {
  Q_OBJECT

  static CgroupLimits limitsWith(const std::string& memberships, std::map<std::string, std::string> files) {
    const QTemporaryDir folder;
    const fs::path root = folder.path().toStdString();
    files["../../../proc/self/cgroup"] = memberships;
    for (const auto& [name, text] : files) {
      const fs::path file = (root / "sys/fs/cgroup" / name).lexically_normal();
      makeFolder(file.parent_path());
      writeFile(file, text);
    }
    return CgroupLimits::read(root);
  }

 private Q_SLOTS:
  void aSlurmJobHasTheTightestLimitAboveIt() {
    const CgroupLimits limits =
        limitsWith("0::/slurm/job_7/step_0\n", {{"slurm/cpu.max", "800000 100000\n"},
                                                {"slurm/job_7/cpu.max", "250000 100000\n"},
                                                {"slurm/job_7/memory.max", "4000000000\n"},
                                                {"slurm/job_7/step_0/cpu.max", "max 100000\n"},
                                                {"slurm/job_7/step_0/memory.max", "max\n"},
                                                {"slurm/job_8/memory.max", "1000\n"}});
    QCOMPARE(limits.cores, 2.5);
    QCOMPARE(limits.bytes, 4e9);
  }

  void aContainerOnVersionOneSeesItsGroupAtTheTop() {
    const CgroupLimits limits = limitsWith("4:memory:/docker/ab\n3:cpu,cpuacct:/docker/ab\n1:name=systemd:/\n",
                                           {{"cpu,cpuacct/cpu.cfs_quota_us", "50000\n"},
                                            {"cpu,cpuacct/cpu.cfs_period_us", "50000\n"},
                                            {"memory/memory.limit_in_bytes", "536870912\n"}});
    QCOMPARE(limits.cores, 1.0);
    QCOMPARE(limits.bytes, 536870912.0);
  }

  void noQuotaIsNoLimit() {
    QVERIFY(
        !limitsWith("1:cpu:/\n", {{"cpu/cpu.cfs_quota_us", "-1\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}}).cores);
    QVERIFY(!limitsWith("", {}).bytes);
  }

  void aLargeMachineStartsOnlyThreadsThatHaveTasks() {
    const Algorithm algorithm = Recipe::load("uuv").algorithm;
    QCOMPARE(algorithm.helpfulThreads(64), 8);
    QCOMPARE(algorithm.helpfulThreads(1), 1);
  }
};

PILOTAGE_SUITE(MachineTest)

}  // namespace pilotage

#include "machine_test.moc"
