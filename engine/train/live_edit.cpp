#include "train/live_edit.h"

#include "sim/baselines.h"
#include "train/contract.h"
#include "train/policy_driver.h"
#include "train/rehearsal.h"
#include "train/symmetry.h"

namespace pilotage {

Problems tryEdit(Trainer& trainer, const std::string& scenario) {
  const Recipe recipe = trainer.recipeAfterEdit(scenario);
  if (const Problems uneven = asymmetries(recipe); hasErrors(uneven)) throw ScenarioError(uneven);
  const Scenario& edited = recipe.scenario;
  const std::shared_ptr<const Policy> policy = trainer.learner().snapshot();
  for (int i = 0; i < std::ssize(edited.stages); ++i) {
    if (!edited.lessons[i].trained && i != edited.validationStage) continue;
    rehearse(edited.stages[i], baselines().at("random"));
    rehearse(edited.stages[i], policyDrivers(policy, *edited.stages[i]));
  }
  return Contract(policy, trainer.recipe().scenario).checkTraining(edited);
}

}  // namespace pilotage
