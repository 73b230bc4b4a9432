#include "judge/symmetry.h"

#include <fmt/format.h>

#include <map>
#include <numeric>

#include "config/edits.h"
#include "judge/mirror_image.h"
#include "judge/random_trials.h"
#include "policy/encoders/signal_encoders.h"
#include "scenario/stage_document.h"

namespace pilotage {
namespace {

/// What is wrong, by its path in the document.
using Findings = std::map<std::string, std::string>;

bool alike(double a, double b) {
  return std::abs(a - b) <= 1e-4 * (std::abs(a) + std::abs(b)) + 1e-6;
}

double signOf(Mirror mirror) {
  return mirror == Mirror::Negated ? -1 : 1;
}

/// Two rules may be each other's mirror image, so only their effects are compared.
void compareEnds(const Task& task, const Rules& rules, const std::vector<double>& plain,
                 const std::vector<double>& image, Findings& findings) {
  const auto effectOf = [&](int rule) {
    const Outcome& outcome = task.outcomes[rule];
    return std::tuple(rule == task.timeoutOutcome(), outcome.success, outcome.atTimeLimit, outcome.endsTeam);
  };
  const auto ruleFor = [&](const std::vector<double>& signals) {
    const int outcome = outcomeByRules(task, rules, signals);
    return outcome < 0 ? task.timeoutOutcome() : outcome;  // which stands for none
  };
  const int rule = ruleFor(plain);
  const int imageRule = ruleFor(image);
  if (effectOf(rule) == effectOf(imageRule)) return;
  findings.emplace(
      "task.ends." + task.outcomes[std::min(rule, imageRule)].name,
      "this end rule is not symmetric: it holds in a sampled step and not in that step's mirror image; "
      "make it the same on both sides");
}

/// So may two terms.
void compareRewards(const Task& task, const Rules& rules, const std::vector<double>& plain,
                    const std::vector<double>& image, Findings& findings) {
  const std::span<const double> evaluated = rules.terms.evaluate(plain);
  const std::vector<double> terms(evaluated.begin(), evaluated.end());
  const std::span<const double> imageTerms = rules.terms.evaluate(image);
  std::vector<size_t> unlike;
  double gained = 0;
  double lost = 0;
  for (size_t i = 0; i < terms.size(); ++i) {
    if (alike(terms[i], imageTerms[i])) continue;
    unlike.push_back(i);
    (imageTerms[i] > terms[i] ? gained : lost) += std::abs(imageTerms[i] - terms[i]);
  }
  if (alike(gained, lost)) return;
  for (const size_t i : unlike) {
    const auto offsetsIt = [&](size_t j) { return alike(terms[i] - imageTerms[i], imageTerms[j] - terms[j]); };
    if (std::ranges::any_of(unlike, offsetsIt)) continue;
    findings.emplace(
        "task.rewards." + task.termNames[rules.firstTerm + i],
        fmt::format("this term is not symmetric: it pays {:.3g} for a sampled step and {:.3g} for that "
                    "step's mirror image; make it the same on both sides",
                    terms[i], imageTerms[i]));
  }
}

void compareValue(const std::string& path, Mirror declared, double value, double imageValue, Findings& findings) {
  if (alike(signOf(declared) * value, imageValue)) return;
  findings.emplace(path, fmt::format("this is not symmetric as 'mirrored: {}' says: it is {:.3g} in a sampled step "
                                     "and {:.3g} in that step's mirror image; correct 'mirrored' or the formula",
                                     declared == Mirror::Negated ? "negated" : "same", value, imageValue));
}

/// Plays short random trials of one stage, and compares each step with its mirror image.
class StageSampler {
 public:
  /// `learned` are the spaces by which the replay reflects its samples.
  StageSampler(const std::shared_ptr<const Stage>& stage, const std::vector<Spaces>& learned)
      : learned_(learned), trials_(stage) {}

  /// Formulas over x, y and the heading are symmetric only about some line. It must run the way that the task does:
  /// otherwise a policy could not tell the reflected world, with its other rewards, from the real one.
  Findings findings() {
    const Vec2 way = wayOfTask();
    if (std::abs(way.x) > std::abs(way.y)) return fewestAlong(true);
    Findings alongY = fewestAlong(false);
    if (alongY.empty()) return {};
    const bool tellsApart =
        std::ranges::all_of(alongY, [](const auto& finding) { return isWithin(finding.first, "vehicles"); });
    if (std::abs(way.x) < std::abs(way.y) && !tellsApart) return alongY;
    const Findings alongX = fewestAlong(true);
    return alongX.size() <= alongY.size() ? alongX : alongY;
  }

 private:
  /// One vehicle, beside its mirror image.
  struct Pair {
    int agent;
    MirrorImage plain;
    MirrorImage image;
  };

  const Box& bounds() const { return trials_.firstStart().episode->terrain->bounds(); }
  const VehicleSpec& firstKind() const { return trials_.firstStart().episode->stage->kinds[0]; }

  Vec2 centreOf(const Region& region) const {
    return {region.x ? std::midpoint(region.x->low, region.x->high) : bounds().centre().x,
            region.y ? std::midpoint(region.y->low, region.y->high) : bounds().centre().y};
  }

  /// From the starts to the goals, or else the way that the vehicles face at first. Zero if there is none.
  Vec2 wayOfTask() const {
    const VehicleSpec& kind = firstKind();
    if (kind.dynamics->followsRoute()) return Vec2::polar(trials_.firstStart().vehicles[0].pose.yaw);
    if (kind.goal) return centreOf(kind.goal->region) - centreOf(kind.start.region);
    const Range& heading = kind.start.heading;
    return heading.high - heading.low > kPi ? Vec2{} : Vec2::polar(std::midpoint(heading.low, heading.high));
  }

  /// Of the lines through the middle of the world and through that of the starts.
  Findings fewestAlong(bool alongX) {
    const Findings central = sample({alongX, bounds().centre()});
    if (central.empty()) return {};
    const Findings fromStart = sample({alongX, centreOf(firstKind().start.region)});
    return fromStart.size() < central.size() ? fromStart : central;
  }

  Findings sample(const Reflection& reflection) {
    Findings findings;
    for (int trial = 0; trial < RandomTrials::kCount; ++trial) {
      try {
        play(trial, reflection, findings);
      } catch (const std::runtime_error&) {
        // A formula without a value says nothing of symmetry, and the sampled place may be one that is never
        // reached.
      }
    }
    return findings;
  }

  void play(int trial, const Reflection& reflection, Findings& findings) {
    trials_.begin(trial);
    const Stage& stage = trials_.world().stage();
    std::vector<Pair> pairs;
    for (int agent = 0; agent < stage.agents(); agent += stage.vehicle(agent).count) {
      if (stage.groupOf(agent).driver) continue;
      const std::vector<size_t> sensors = formulaSensorsOf(stage.vehicle(agent));
      pairs.push_back({agent,
                       {trials_.world().state(), agent, std::nullopt, sensors},
                       {trials_.world().state(), agent, reflection, sensors}});
    }
    Random random(trial, 1);
    while (trials_.step()) {
      for (Pair& pair : pairs) {
        if (trials_.world().state().vehicles[pair.agent].status == Status::Absent) continue;
        // Where the two have moved apart, all that follows differs for that reason alone.
        if (!followAlike(pair, reflection, findings)) return;
        compareSensors(pair, findings);
        compareTask(pair, random, findings);
      }
    }
  }

  /// The other sensors measure the world, and are symmetric by construction.
  static std::vector<size_t> formulaSensorsOf(const VehicleSpec& kind) {
    std::vector<size_t> found;
    for (size_t i = 0; i < kind.sensors.size(); ++i) {
      if (dynamic_cast<const FormulaEncoder*>(kind.sensors[i]->encoder().get()) != nullptr) found.push_back(i);
    }
    return found;
  }

  /// False if the image's dynamics did not give the mirror image of the vehicle's motion and states.
  bool followAlike(Pair& pair, const Reflection& reflection, Findings& findings) const {
    const VehicleSpec& kind = trials_.world().stage().vehicle(pair.agent);
    const std::string path = "vehicles." + kind.name + ".dynamics";
    const Motion plain = pair.plain.follow(trials_.world().state());
    const Motion image = pair.image.follow(trials_.world().state());
    Findings ofStates;
    for (const auto& [slot, segment] : kind.dynamics->ownStates()) {
      if (segment.mirror == Mirror::Unknown) continue;
      compareValue(path + ".states." + segment.name, segment.mirror, pair.plain.signals()[slot],
                   pair.image.signals()[slot], ofStates);
    }
    findings.insert(ofStates.begin(), ofStates.end());
    if (!ofStates.empty()) return false;
    const Vec2 expected = reflection.ofVector(plain.shift);
    if (alike(expected.x, image.shift.x) && alike(expected.y, image.shift.y) && alike(-plain.turn, image.turn) &&
        alike(plain.rise, image.rise))
      return true;
    findings.emplace(path,
                     "this motion is not symmetric: mirrored controls do not give the mirrored path; correct the "
                     "controls' 'mirrored' or the rates");
    return false;
  }

  void compareSensors(const Pair& pair, Findings& findings) const {
    const VehicleSpec& kind = trials_.world().stage().vehicle(pair.agent);
    for (const size_t i : pair.plain.formulaSensors()) {
      const ObservationBuilder::Input& input = kind.observer.inputs()[i];
      if (input.size == 0) continue;
      compareValue("vehicles." + kind.name + ".sensors." + input.sensor, mirrorOfValue(kind.group, input.first),
                   pair.plain.reading(i), pair.image.reading(i), findings);
    }
  }

  Mirror mirrorOfValue(int group, int placeInFrame) const {
    auto segment = learned_[group].segments.begin();
    for (; placeInFrame >= segment->size; ++segment) placeInFrame -= segment->size;
    return segment->mirror;
  }

  /// As the step was, and then with the events that random steps seldom bring about.
  void compareTask(const Pair& pair, Random& random, Findings& findings) const {
    const Task& task = trials_.world().stage().task;
    const Rules& rules = trials_.world().stage().vehicle(pair.agent).rules;
    std::vector<double> plain = pair.plain.signals();
    std::vector<double> image = pair.image.signals();
    compareRewards(task, rules, plain, image, findings);
    compareEnds(task, rules, plain, image, findings);
    const int event = std::array{kContact, kTimeout, kArrived, kAllArrived, kSuccess, kFailure}[random.below(6)];
    const int result = random.chance(0.5) ? kSuccess : kFailure;
    plain[event] = image[event] = plain[result] = image[result] = 1;
    compareRewards(task, rules, plain, image, findings);
    compareEnds(task, rules, plain, image, findings);
  }

  const std::vector<Spaces>& learned_;
  RandomTrials trials_;
};

/// A stage may give the controls other limits than the replay knows.
void compareControls(const Stage& stage, const std::vector<Spaces>& learned, Findings& findings) {
  for (const VehicleSpec& kind : stage.kinds) {
    if (kind.group >= stage.learningGroupCount) continue;
    for (const int index : kind.controlIndices) {
      const Control& control = stage.groups[kind.group].spaces.controls[index];
      const Mirror mirror = learned[kind.group].controls[index].mirror;
      if (control.mirror == mirror && (mirror != Mirror::Negated || control.low == -control.high)) continue;
      findings.emplace(fmt::format("vehicles.{}.dynamics.controls.{}", kind.name, control.name),
                       "this control is not symmetric; give it even limits, and one 'mirrored' in all stages");
    }
  }
}

/// The actions of a stage that are not the opposites of those that they are paired with in the learned tables.
Findings unevenActions(const Stage& stage, const std::vector<Spaces>& learned) {
  Findings findings;
  for (const VehicleSpec& kind : stage.kinds) {
    if (kind.group >= stage.learningGroupCount) continue;
    const Spaces& table = learned[kind.group];
    const std::vector<NamedAction>& actions = stage.groups[kind.group].spaces.actions;
    for (int action = 0; action < std::ssize(table.actions); ++action) {
      const NamedAction& own = actions[action];
      const int opposite = table.mirroredAction(action);
      const auto isReflected = [&](int control) {
        return actions[opposite].controls[control] ==
               signOf(table.controls[control].mirror) * own.controls[control];
      };
      if (opposite >= 0 && std::ranges::all_of(kind.controlIndices, isReflected)) continue;
      findings.emplace(fmt::format("vehicles.{}.actions.{}", kind.name, own.name),
                       "this action is not symmetric with its opposite; give the two equal and opposite turns");
    }
  }
  return findings;
}

}  // namespace

Problems asymmetries(const Recipe& recipe) {
  if (recipe.algorithm.rollout() > 0 || !recipe.algorithm.settings.replay.mirror) return {};
  const Scenario& scenario = recipe.scenario;
  const std::vector<Spaces> learned = scenario.spaces();
  const Stage& tested = *scenario.stage();
  Problems problems;
  const auto report = [&](const StageDocument& document, const Findings& findings, Severity severity) {
    for (const auto& [path, message] : findings) {
      if (std::ranges::count(problems, path, &Problem::path) > 0) continue;
      problems.push_back(document.problem(path, message + ", or set training.replay.mirror to false", severity));
    }
  };
  report({scenario.resolved, scenario, tested}, unevenActions(tested, learned), Severity::Error);
  for (size_t index = 0; index < scenario.stages.size(); ++index) {
    if (!scenario.schedules[index].trained) continue;
    const std::shared_ptr<const Stage>& stage = scenario.stages[index];
    const StageDocument document(scenario.resolved, scenario, *stage);
    Findings findings = StageSampler(stage, learned).findings();
    compareControls(*stage, learned, findings);
    report(document, findings, Severity::Error);
    // A curriculum may soften some actions for a while, and the policy still ends with the test stage's.
    report(document, unevenActions(*stage, learned), Severity::Warning);
  }
  return problems;
}

}  // namespace pilotage
