#include "widgets/design/checker.h"

#include "drive/baselines.h"
#include "drive/policy_driver.h"
#include "judge/checks.h"
#include "judge/evaluation.h"

namespace pilotage {
namespace {

constexpr int kPauseMilliseconds = 150;
constexpr int kScoredEpisodes = 40;

std::optional<double> successOf(const std::shared_ptr<const Stage>& stage,
                                const std::function<SharedDriver()>& driver) {
  try {
    Workers workers(1);
    return Evaluation::run({stage, EpisodeUse::Display, 0, kScoredEpisodes}, driver(), workers).successRate();
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

}  // namespace

Checker::Checker(ScenarioDocument& document, QObject* parent) : QObject(parent), document_(document) {
  pool_.setMaxThreadCount(1);
  pause_.setSingleShot(true);
  connect(&pause_, &QTimer::timeout, this, &Checker::check);
  connect(&document_, &ScenarioDocument::changed, this, &Checker::noteChange);
}

Checker::~Checker() {
  ++edition_;
  pool_.clear();
  pool_.waitForDone();
}

void Checker::noteChange() {
  if (std::exchange(checkedText_, document_.text()) == document_.text()) return;
  ++edition_;
  pool_.clear();
  scores_.clear();
  pause_.start(kPauseMilliseconds);
}

void Checker::deliver(int edition, std::function<void()> result) {
  QMetaObject::invokeMethod(this, [edition, this, result = std::move(result)] {
    if (edition == edition_) result();
  });
}

void Checker::check() {
  if (!document_.syntaxErrors().empty()) {
    Q_EMIT diagnosed(document_.syntaxErrors());
    return;
  }
  pool_.start([this, edition = edition_.load(), document = document_.whole()] {
    try {
      deliver(edition, [this, recipe = std::make_shared<const Recipe>(Recipe::compile(document))] {
        recipe_ = recipe;
        Q_EMIT compiled();
      });
    } catch (const ScenarioError& error) {
      return deliver(edition, [this, problems = error.problems()] { Q_EMIT diagnosed(problems); });
    }
    if (edition == edition_)
      deliver(edition, [this, problems = checkScenario(document)] { Q_EMIT diagnosed(problems); });
  });
}

void Checker::score(const Policies& policies) {
  if (!recipe_) return;
  for (const auto& stage : recipe_->scenario.stages) {
    pool_.start([this, edition = edition_.load(), stage, policies] {
      const Scores scores{
          successOf(stage, [] { return baselines().at("planner"); }),
          !policies.empty() ? successOf(stage, [&] { return policyDriver(policies, *stage); }) : std::nullopt};
      deliver(edition, [this, scores, name = stage->name] {
        scores_[name] = scores;
        Q_EMIT scored();
      });
    });
  }
}

}  // namespace pilotage
