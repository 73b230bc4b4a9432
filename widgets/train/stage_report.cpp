#include "widgets/train/stage_report.h"

#include <QObject>
#include <QStringList>

#include "widgets/look/text.h"

namespace pilotage {
namespace {

QString stillNeeded(const StageRule& rule, const StageProgress& progress) {
  QStringList needs;
  const bool measured = rule.successRate || rule.meanReturn;
  if (measured && progress.episodes < rule.window) {
    needs << QObject::tr("%1 more episodes").arg(rule.window - progress.episodes);
  } else {
    if (rule.successRate && progress.successRate < *rule.successRate)
      needs << QObject::tr("%1 success").arg(percent(*rule.successRate));
    if (rule.meanReturn && progress.meanReturn < *rule.meanReturn)
      needs << QObject::tr("a return of %1").arg(shortNumber(*rule.meanReturn));
  }
  if (progress.steps < rule.steps)
    needs << QObject::tr("%1 more steps").arg(shortNumber(static_cast<double>(rule.steps - progress.steps)));
  return needs.isEmpty() ? QObject::tr("Promotion rule met") : QObject::tr("Waiting for %1").arg(needs.join(", "));
}

void fillMeasure(const std::optional<StageRule>& rule, const StageProgress& progress, StageReport& report) {
  const bool seen = progress.episodes > 0;
  const QString unseen = QObject::tr("No result yet");
  if (rule && !rule->successRate && rule->meanReturn) {
    report.measure = seen ? QObject::tr("Return %1").arg(shortNumber(progress.meanReturn)) : unseen;
    report.target = QObject::tr("needs %1").arg(shortNumber(*rule->meanReturn));
    report.threshold = 0.8;
    report.fill =
        seen ? 0.8 * (1 + (progress.meanReturn - *rule->meanReturn) / std::max(std::abs(*rule->meanReturn), 1e-9))
             : 0;
  } else if (rule && !rule->successRate) {
    report.measure = QObject::tr("%1 steps").arg(shortNumber(static_cast<double>(progress.steps)));
    report.target = QObject::tr("needs %1").arg(shortNumber(static_cast<double>(rule->steps)));
    report.fill = static_cast<double>(progress.steps) / static_cast<double>(rule->steps);
  } else {
    report.measure =
        seen ? QObject::tr("%1 success").arg(percent(std::round(progress.successRate * 100) / 100)) : unseen;
    report.fill = progress.successRate;
    if (rule) report.threshold = rule->successRate;
    if (rule) report.target = QObject::tr("needs %1").arg(percent(*rule->successRate));
  }
  report.fill = std::clamp(report.fill, 0.0, 1.0);
}

QString roleOf(const Scenario& scenario, int stage) {
  const bool test = stage == scenario.testStage;
  if (scenario.schedules[stage].trained)
    return test ? QObject::tr("The test stage") : QObject::tr("Trained to the end");
  if (stage == scenario.validationStage) return QObject::tr("Picks the best policy");
  return test ? QObject::tr("The test stage") : QObject::tr("Not trained on");
}

}  // namespace

StageReport StageReport::of(const Scenario& scenario, int stage, const RunStatus* status) {
  const StageSchedule& schedule = scenario.schedules[stage];
  const bool known = status != nullptr && stage < std::ssize(status->stages);
  const StageProgress progress = known ? status->stages[stage] : StageProgress{};
  StageReport report{.title = heading(scenario.stages[stage]->name), .waiting = roleOf(scenario, stage)};
  if (!schedule.trained) {
    const bool validated = known && stage == scenario.validationStage && status->bestSuccessRate >= 0;
    report.measure =
        validated ? QObject::tr("%1 at best").arg(percent(status->bestSuccessRate)) : QObject::tr("Held out");
    report.fill = validated ? status->bestSuccessRate : 0;
    return report;
  }
  if (known && stage <= status->stage)
    report.standing = stage == status->stage ? Standing::Current : Standing::Passed;
  fillMeasure(schedule.promote, progress, report);
  if (!schedule.promote) return report;
  switch (report.standing) {
    case Standing::Ahead:
      report.waiting = QObject::tr("Not reached yet");
      break;
    case Standing::Current:
      report.waiting = status->held ? QObject::tr("Held here by hand") : stillNeeded(*schedule.promote, progress);
      break;
    case Standing::Passed:
      report.waiting = QObject::tr("Passed in %1 steps").arg(shortNumber(static_cast<double>(progress.steps)));
      break;
  }
  return report;
}

}  // namespace pilotage
