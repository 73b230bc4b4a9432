#include "train/run_lock.h"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <thread>

#include "base/error.h"
#include "support/suite.h"

namespace pilotage {

class RunLockTest : public QObject {
  Q_OBJECT

  QTemporaryDir scratch_;
  fs::path folder_ = scratch_.path().toStdString();

 private Q_SLOTS:
  void itIsAWriteLockOnARegularFileAsNfsNeeds() {
    const RunLock lock(folder_);
    QVERIFY(fs::is_regular_file(RunLock::fileIn(folder_)));
    const int other = ::open(RunLock::fileIn(folder_).c_str(), O_RDONLY);
    struct flock asked {};
    asked.l_type = F_RDLCK;
    QCOMPARE(::fcntl(other, F_GETLK, &asked), 0);
    QCOMPARE(asked.l_type, F_WRLCK);
    ::close(other);  // which would end a plain POSIX lock
    VERIFY_CONTAINS(errorOf([&] { const RunLock second(folder_); }), "is being trained");
  }

  void aFileLeftByAKillMeansNothing() {
    writeFile(RunLock::fileIn(folder_), "");
    { const RunLock lock(folder_); }
    QVERIFY(fs::is_empty(folder_));
  }

  void noTwoThreadsHoldItAtOnce() {
    std::atomic<int> inside = 0;
    std::atomic<int> held = 0;
    std::atomic<int> overlaps = 0;
    const auto contend = [&] {
      for (int attempt = 0; attempt < 300; ++attempt) {
        try {
          const RunLock lock(folder_);
          ++held;
          overlaps += inside++;
          std::this_thread::yield();
          --inside;
        } catch (const InputError&) {
          std::this_thread::yield();
        }
      }
    };
    { const std::array threads{std::jthread(contend), std::jthread(contend), std::jthread(contend)}; }
    QVERIFY(held > 0);
    QCOMPARE(overlaps.load(), 0);
  }
};

PILOTAGE_SUITE(RunLockTest)

}  // namespace pilotage

#include "run_lock_test.moc"
