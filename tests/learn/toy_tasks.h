#pragma once

#include "config/yaml.h"
#include "learn/make_learner.h"
#include "policy/actor.h"

namespace pilotage {

/// A task of a few lines, for testing learners without the simulator.
struct ToyTask {
  using State = std::vector<float>;
  struct Result {
    float reward = 0;  ///< for every agent
    bool terminated = false;
  };

  Spaces spaces;
  int maxSteps = 0;
  std::function<State(Random&)> reset;
  std::function<Result(State&, std::span<const float> actions)> step;
  std::function<State(const State&)> observe = [](const State& state) { return state; };
};

/// Barto, Sutton and Anderson's cart and pole, with the constants of CartPole-v1.
inline ToyTask cartPole() {
  return {{1,
           1,
           {{"x", 1, "", -2.4, 2.4}, {"v", 1, "", -2, 2}, {"angle", 1, "", -0.2, 0.2}, {"rate", 1, "", -2, 2}},
           {{"push"}},
           {{"left", {-1}}, {"right", {1}}}},
          500,
          [](Random& random) {
            ToyTask::State state(4);
            for (float& value : state) value = static_cast<float>(random.uniform(-0.05, 0.05));
            return state;
          },
          [](ToyTask::State& s, std::span<const float> action) {
            const float push = ((action[0] == 1 ? 10.0F : -10.0F) + 0.05F * s[3] * s[3] * std::sin(s[2])) / 1.1F;
            const float spin = (9.8F * std::sin(s[2]) - std::cos(s[2]) * push) /
                               (0.5F * (4.0F / 3 - 0.1F * std::cos(s[2]) * std::cos(s[2]) / 1.1F));
            s = {s[0] + 0.02F * s[1], s[1] + 0.02F * (push - 0.05F * spin * std::cos(s[2]) / 1.1F),
                 s[2] + 0.02F * s[3], s[3] + 0.02F * spin};
            return ToyTask::Result{1, std::abs(s[0]) > 2.4F || std::abs(s[2]) > 0.2095F};
          }};
}

/// Swinging a pendulum up, with the constants of Pendulum-v1.
inline ToyTask pendulum() {
  constexpr float kHalfTurn = std::numbers::pi_v<float>;
  return {{1, 1, {{"direction", 2}, {"rate", 1, "", -8, 8}}, {{"torque", "", -2, 2}}, {}},
          200,
          [](Random& random) {
            return ToyTask::State{static_cast<float>(random.uniform(-kHalfTurn, kHalfTurn)),
                                  static_cast<float>(random.uniform(-1, 1))};
          },
          [](ToyTask::State& s, std::span<const float> torque) {
            const float angle = std::remainder(s[0], 2 * kHalfTurn);
            const float cost = angle * angle + 0.1F * s[1] * s[1] + 0.001F * torque[0] * torque[0];
            s[1] = std::clamp(s[1] + 0.05F * (15 * std::sin(s[0]) + 3 * torque[0]), -8.0F, 8.0F);
            s[0] += 0.05F * s[1];
            return ToyTask::Result{-cost};
          },
          [](const ToyTask::State& s) {
            return ToyTask::State{std::cos(s[0]), std::sin(s[0]), s[1]};
          }};
}

inline Algorithm readAlgorithm(const std::string& training, const Spaces& spaces) {
  Problems problems;
  Section section(parseYaml({"training", training}), problems);
  Algorithm algorithm = Algorithm::read(section, spaces.discrete());
  algorithm.check(spaces, section);
  section.finish();
  if (!problems.empty()) throw ScenarioError(problems);
  return algorithm;
}

/// Trains an algorithm on a toy task, with settings written as a `training` section.
class ToyTrainer {
 public:
  ToyTrainer(ToyTask task, const std::string& training, uint64_t seed = 0)
      : task_(std::move(task)), random_(seed, 9) {
    const Algorithm algorithm = readAlgorithm(training, task_.spaces);
    learner_ = makeLearner(algorithm, task_.spaces, seed, workers_);
    const size_t agents = size_t(algorithm.settings.worlds) * task_.spaces.agents;
    ages_.resize(algorithm.settings.worlds);
    batch_ = {std::vector<float>(agents * task_.spaces.frameSize()),
              std::vector<float>(agents * task_.spaces.frameSize()),
              std::vector<float>(agents),
              std::vector<Status>(agents),
              std::vector<uint8_t>(ages_.size()),
              std::vector<uint8_t>(ages_.size())};
    for (size_t world = 0; world < ages_.size(); ++world)
      show(states_.emplace_back(task_.reset(random_)), world, batch_.observations);
  }

  Learner& learner() { return *learner_; }

  void train(int steps) {
    std::vector<float> actions(batch_.rewards.size() * task_.spaces.actionSize());
    const size_t size = actions.size() / states_.size();
    for (int done = 0; done < steps; done += static_cast<int>(states_.size())) {
      learner_->act(batch_.observations, actions);
      learner_->learn();
      for (size_t world = 0; world < states_.size(); ++world)
        advance(world, std::span(actions).subspan(world * size, size));
      learner_->record(batch_);
    }
  }

  /// The mean of a metric since this was last asked.
  double takeMetric(const std::string& name) {
    return learner_->takeMetrics().at(std::ranges::find(learner_->metricNames(), name) -
                                      learner_->metricNames().begin());
  }

  /// Without exploring.
  double meanReturn(int episodes, uint64_t seed) const {
    const Actor actor(learner_->snapshot());
    Random random(seed, 10);
    std::vector<float> action(size_t(task_.spaces.agents) * task_.spaces.actionSize());
    double sum = 0;
    for (int episode = 0; episode < episodes; ++episode) {
      ToyTask::State state = task_.reset(random);
      ToyTask::Result result;
      std::vector<float> memory(actor.memorySize() * actor.shape().groups);
      for (int step = 0; step < task_.maxSteps && !result.terminated; ++step, sum += result.reward) {
        actor.act(task_.observe(state), action, memory);
        result = task_.step(state, action);
      }
    }
    return sum / episodes;
  }

  /// Trains in stretches until a validation reaches `goal`, or the steps run out.
  void trainUntil(double goal, int stretch, int mostSteps) {
    for (int done = 0; done < mostSteps && (done == 0 || meanReturn(50, 1) < goal); done += stretch) train(stretch);
  }

 private:
  void show(const ToyTask::State& state, size_t world, std::vector<float>& observations) const {
    const ToyTask::State seen = task_.observe(state);
    std::ranges::copy(seen, &observations[world * seen.size()]);
  }

  void advance(size_t world, std::span<const float> action) {
    const auto [reward, terminated] = task_.step(states_[world], action);
    const bool ended = ++ages_[world] == task_.maxSteps || terminated;
    const size_t agents = task_.spaces.agents;
    std::fill_n(&batch_.rewards[world * agents], agents, reward);
    std::fill_n(&batch_.status[world * agents], agents,
                terminated ? Status::Terminated
                : ended    ? Status::Truncated
                           : Status::Running);
    batch_.ended[world] = ended ? 1 : 0;
    if (ended) {
      show(states_[world], world, batch_.lastObservations);
      states_[world] = task_.reset(random_);
      ages_[world] = 0;
    }
    show(states_[world], world, batch_.observations);
  }

  ToyTask task_;
  Random random_;
  Workers workers_{1};
  std::unique_ptr<Learner> learner_;
  std::vector<ToyTask::State> states_;
  std::vector<int> ages_;
  StepBatch batch_;
};

}  // namespace pilotage
