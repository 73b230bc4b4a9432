#include "widgets/background/background_job.h"

namespace pilotage {

void BackgroundJob::start(std::function<Result()> work, std::function<void(const QString&)> failed) {
  busy_ = true;
  pool_.start([this, edition = ++edition_, work = std::move(work), failed = std::move(failed)] {
    Result result;
    try {
      result = work();
    } catch (const std::exception& error) {
      result = [failed, why = QString::fromUtf8(error.what())] { failed(why); };
    }
    QMetaObject::invokeMethod(this, [this, edition, result = std::move(result)] {
      if (edition != edition_) return;
      busy_ = false;
      result();
    });
  });
}

}  // namespace pilotage
