#include "config/document.h"
#include "widgets/background/await.h"
#include "window/main_window.h"

namespace pilotage {
namespace {

/// Whether a run of `document` would be this one, but for its seed and its end.
bool describes(const Node& document, const Recipe& run) {
  const Recipe other = Recipe::read(document);
  const auto taskOf = [](const Recipe& recipe) {
    return recipe.scenario.resolved.without("training").without("name");
  };
  return !hasErrors(other.problems) && difference(taskOf(run), taskOf(other)).entries().empty();
}

}  // namespace

void MainWindow::connectCoach() {
  connect(&train_->coach(), &CoachPanel::editsWanted, this, [this](const std::vector<std::string>& edits) {
    openAsked([&] {
      editScenario(tr("The coach's edits"), edits);
      trainAsPlanned();
    });
  });
  connect(&train_->settings(), &SettingsPanel::pinWanted, this, [this](const std::vector<std::string>& settings) {
    QWidget* page = pages_->currentWidget();
    openAsked([&] { editScenario(tr("Pin settings"), settings); });
    showPage(page);
  });
  connect(&train_->coach(), &CoachPanel::episodeWanted, this, [this](const std::string& stage, uint64_t seed) {
    play_->playEpisode(model_.folder()->path(), tr("The open run's best"), stage, seed);
    showPage(play_);
  });
  connect(&play_->teaching(), &TeachingPanel::trainingWanted, this,
          [this](const Node& document, const std::string& episodes) {
            openAsked([&] {
              model_.openScenario(document);
              model_.learnFrom(episodes);
              trainAsPlanned();
            });
          });
}

void MainWindow::editScenario(const QString& what, const std::vector<std::string>& edits) {
  design_->settle();
  ScenarioDocument& designed = design_->document();
  const bool isInDesign =
      designed.syntaxErrors().empty() &&
      awaitInBackground([whole = designed.whole(), run = *model_.recipe()] { return describes(whole, run); });
  model_.openScenario(withOverrides(model_.document(), edits));
  if (isInDesign) return designed.rewrite(what, [&](const Node& own) { return withOverrides(own, edits); });
  offerToDesign({});
}

}  // namespace pilotage
