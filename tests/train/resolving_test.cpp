#include <fmt/ranges.h>

#include "base/random.h"
#include "config/document.h"
#include "config/edits.h"
#include "config/shipped.h"
#include "scenario/recipe.h"
#include "support/suite.h"

namespace pilotage {

class ResolvingTest : public QObject {
  Q_OBJECT

  static std::string resolvedAgain(const Recipe& recipe) {
    return Recipe::compile(parseDocument({"scenario.yaml", recipe.resolvedText()})).resolvedText();
  }

 private Q_SLOTS:
  void aShippedScenarioResolvesOnceAndForAll() {
    for (const auto& [name, text] : shippedScenarios()) {
      const Recipe recipe = Recipe::compile(withoutValue(loadShipped(name), "training.algorithm"));
      QCOMPARE(resolvedAgain(recipe), recipe.resolvedText());
    }
  }

  void soDoesAnyMixOfChanges() {
    const std::vector<std::string> changes{"training.algorithm=ppo",
                                           "training.algorithm=sac",
                                           "training.algorithm=dqn",
                                           "training.algorithm=maddpg",
                                           "task.use_actions=false",
                                           "task.use_actions=true",
                                           "task.frames=2",
                                           "task.step=0.123456789012",
                                           "training.steps=1e5",
                                           "training.learning_rate=3e-7",
                                           "training.curiosity={strength: 0.1}",
                                           "title=none",
                                           "title=a: b # c",
                                           "summary=~",
                                           "curriculum=none",
                                           "curriculum.stages.extra.set.task.use_actions=false",
                                           "curriculum.stages.extra.set.task.max_steps=77",
                                           "curriculum.stages.extra.set.task.rewards.bonus=0.5",
                                           "curriculum.stages.extra.set.world.obstacles=none",
                                           "curriculum.stages.extra={}",
                                           "world.obstacles=none"};
    Random random(1);
    int compiled = 0;
    for (int trial = 0; trial < 90; ++trial) {
      const char* name = std::array{"uuv", "rover", "swarm"}[trial % 3];
      std::vector<std::string> chosen(random.below(4));
      for (std::string& change : chosen) change = changes[random.below(static_cast<int>(changes.size()))];
      const Node document = withOverrides(withoutValue(loadShipped(name), "training.algorithm"), chosen);
      std::optional<Recipe> recipe;
      try {
        recipe = Recipe::compile(document);
      } catch (const ScenarioError&) {
        continue;
      }
      ++compiled;
      QVERIFY2(resolvedAgain(*recipe) == recipe->resolvedText(),
               fmt::format("{} with {}", name, fmt::join(chosen, " and ")).c_str());
    }
    QVERIFY(compiled > 45);
  }
};

PILOTAGE_SUITE(ResolvingTest)

}  // namespace pilotage

#include "resolving_test.moc"
