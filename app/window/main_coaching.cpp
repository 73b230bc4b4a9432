#include "config/document.h"
#include "widgets/background/await.h"
#include "widgets/look/text.h"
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

/// Whether every episode in the file goes as it was recorded in that scenario.
bool canLearn(const Node& document, const fs::path& episodes) {
  const Recipe recipe = Recipe::read(document);
  if (hasErrors(recipe.problems)) return false;
  const Demonstrations shown = readDemonstrations(episodes);
  return Lessons::from(shown, recipe.scenario, std::vector(recipe.scenario.spaces().size(), 1.0)).episodes ==
         std::ssize(shown);
}

}  // namespace

void MainWindow::connectCoach() {
  connect(&train_->coach(), &CoachPanel::editsWanted, this, [this](const std::vector<std::string>& edits) {
    openAsked([&] {
      editScenario(tr("The coach's edits"), edits);
      model_.train({train_->choices().seed}, false);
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
              const Node designed = design_->document().whole();
              model_.openScenario(awaitInBackground([&] { return canLearn(designed, episodes); }) ? designed
                                                                                                  : document);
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
  const bool isFree = !design_->file().modified() && design_->file().path().isEmpty();
  try {
    model_.amend(
        withOverrides(model_.document(), edits),
        isInDesign || isFree ? QString() : tr("Design holds another scenario, so only this run has the change."));
  } catch (const ScenarioError& error) {
    throw InputError(
        sentence(*std::ranges::find(error.problems(), Severity::Error, &Problem::severity)).toStdString());
  }
  if (isInDesign) return designed.rewrite(what, [&](const Node& own) { return withOverrides(own, edits); });
  if (isFree) offerToDesign({});
}

}  // namespace pilotage
