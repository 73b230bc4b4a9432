#include "train/live_edit.h"

#include "drive/baselines.h"
#include "drive/policy_driver.h"
#include "judge/contract.h"
#include "judge/rehearsal.h"
#include "judge/symmetry.h"

namespace pilotage {

Problems tryEdit(Trainer& trainer, const std::string& scenario) {
  const Recipe recipe = trainer.recipeAfterEdit(scenario);
  if (const Problems uneven = asymmetries(recipe); hasErrors(uneven)) throw ScenarioError(uneven);
  const Scenario& edited = recipe.scenario;
  const Policies policies = trainer.learners().snapshot();
  for (int i = 0; i < std::ssize(edited.stages); ++i) {
    if (!edited.schedules[i].trained && i != edited.validationStage) continue;
    rehearse(edited.stages[i], baselines().at("random"));
    rehearse(edited.stages[i], policyDriver(policies, *edited.stages[i]));
  }
  return Contract(policies, trainer.recipe().scenario).checkTraining(edited);
}

std::string causeOf(const std::runtime_error& error) {
  const auto* formula = dynamic_cast<const FormulaError*>(&error);
  const auto* scenario = dynamic_cast<const ScenarioError*>(&error);
  if (formula == nullptr && scenario == nullptr) return error.what();
  const Problem& problem = formula != nullptr
                               ? formula->problem
                               : *std::ranges::find(scenario->problems(), Severity::Error, &Problem::severity);
  return problem.path + ": " + problem.message;
}

}  // namespace pilotage
