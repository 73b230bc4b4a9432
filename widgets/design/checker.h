#pragma once

#include <QThreadPool>
#include <QTimer>
#include <map>

#include "scenario/recipe.h"
#include "widgets/design/scenario_document.h"

namespace pilotage {

/// Does the slow work on a document in the background: compiling every stage, finding problems, and scoring stages.
/// A result for a text that has changed meanwhile is dropped.
class Checker : public QObject {
  Q_OBJECT

 public:
  /// Success rates; nothing where that driver cannot play the stage.
  struct Scores {
    std::optional<double> planner;
    std::optional<double> policy;
  };

  explicit Checker(ScenarioDocument& document, QObject* parent = nullptr);
  ~Checker() override;

  /// The last text that compiled; null if none has.
  const std::shared_ptr<const Recipe>& recipe() const { return recipe_; }
  const std::map<std::string, Scores>& scores() const { return scores_; }
  /// There may be no policies.
  void score(const Policies& policies);

 Q_SIGNALS:
  void compiled();
  void scored();
  void diagnosed(const pilotage::Problems& problems);

 private:
  void noteChange();
  void check();
  /// Called from the pool's thread.
  void deliver(int edition, std::function<void()> result);

  ScenarioDocument& document_;
  std::string checkedText_;
  std::atomic<int> edition_{0};
  std::shared_ptr<const Recipe> recipe_;
  std::map<std::string, Scores> scores_;
  QTimer pause_;
  QThreadPool pool_;
};

}  // namespace pilotage
