#pragma once

#include <memory>
#include <span>
#include <stdexcept>
#include <string>

#include "base/archive.h"
#include "hyperparameters/learner_settings.h"
#include "learn/curiosity.h"
#include "learn/hardware.h"
#include "learn/lesson.h"
#include "policy/input_scaler.h"

namespace pilotage {

/// A loss or a weight is no longer a finite number.
class Diverged : public std::runtime_error {
 public:
  explicit Diverged(const std::string& what)
      : std::runtime_error(what + " is no longer a finite number (NaN or infinite); lower training.learning_rate") {
  }
};

struct LearnerContext {
  Spaces spaces;
  LearnerSettings settings;
  uint64_t seed = 0;
  Hardware hardware;
};

/// An algorithm. Each round is `act`, then `learn` while the worlds step, then `record`.
class Learner {
 public:
  explicit Learner(LearnerContext context);
  virtual ~Learner() = default;

  /// Chooses exploring actions for every world. Both arrays are [world, agent, value], in physical units.
  void act(std::span<const float> observations, std::span<float> actions);
  /// Makes the updates that are due. Throws Diverged.
  virtual void learn() = 0;
  /// Whether it has made an update.
  virtual bool hasLearned() const = 0;
  /// Takes in what the last actions led to.
  void record(const StepBatch& step);

  /// Drops the stored steps, whose rewards no longer hold. Called between rounds.
  virtual void forgetExperience() = 0;
  /// Takes over the weights of a policy with these spaces, and skips the random actions at the start. Throws
  /// InputError if its network is another.
  virtual void startFrom(const Policy& policy);
  /// Keeps a teacher's steps, in place of any before, if the algorithm can learn from another's.
  virtual void keep(const Lesson& /*lesson*/) {}
  /// Trains the acting network to do as the teacher did. Like `startFrom`, it comes before the first round.
  void imitate(const Lesson& lesson);
  /// What a reward of 1 stands for in the scenario's own terms, which its policies note.
  void setRewardUnit(double unit) { rewardUnit_ = unit; }
  /// With the mean of the latest weights, if the settings ask for that. Throws Diverged.
  std::shared_ptr<const Policy> snapshot() const;
  const Spaces& spaces() const { return context_.spaces; }
  const std::vector<std::string>& metricNames() const { return metricNames_; }
  /// The mean of each metric since the last call; NaN where there was no value.
  std::vector<double> takeMetrics();
  virtual void persist(const StateIo& io);

 protected:
  struct Acting {
    Head head;
    const NetworkSpec& network;
    std::span<float> parameters;
    const NetworkSpec* cell = nullptr;  ///< of a recurrent policy
    std::span<float> cellParameters;
  };

  struct Valuing {
    const NetworkSpec& network;
    std::span<float> parameters;
    double unit = 1;
  };

  virtual Acting acting() const = 0;
  /// Nothing where the acting network gives the values itself.
  virtual std::optional<Valuing> valuing() const { return std::nullopt; }
  /// Turns one group's network outputs into an exploring action: an index, or controls within ±1.
  virtual void explore(std::span<const float> outputs, Random& noise, std::span<float> action) = 0;
  /// The rounds for which `explore` gets the same noise.
  virtual int holdSteps() const { return 1; }
  /// `inputs()`, `outputs()` and `unitActions()` still hold what `act` saw and chose.
  virtual void store(const StepBatch& step) = 0;

  int addMetric(std::string name);
  /// Throws Diverged if the value is not finite.
  void report(int metric, double value);

  const LearnerSettings& settings() const { return context_.settings; }
  const Hardware& hardware() const { return context_.hardware; }
  Workers& workers() const { return *hardware().workers; }
  const TeamShape& shape() const { return shape_; }
  const InputScaler& scaler() const { return scaler_; }
  Random& random() { return random_; }
  bool startedFromPolicy() const { return startedFromPolicy_; }
  int64_t steps() const { return steps_; }
  double learningRate() const { return settings().learningRate.at(steps_); }
  const std::vector<float>& inputs() const { return inputs_; }
  const std::vector<float>& memoryBefore() const { return memoryBefore_; }
  const std::vector<float>& memory() const { return memory_; }
  const std::vector<float>& outputs() const { return outputs_; }
  const std::vector<float>& unitActions() const { return unitActions_; }

 private:
  const StepBatch& withCuriosity(const StepBatch& step);
  void updateAverage();

  LearnerContext context_;
  TeamShape shape_;
  InputScaler scaler_;
  Random random_;
  bool startedFromPolicy_ = false;
  int64_t steps_ = 0;
  double rewardUnit_ = 1;
  std::vector<float> average_;  // of the acting network's weights, then of its cell's; empty if there is none
  std::vector<float> inputs_;
  std::vector<float> memoryBefore_;
  std::vector<float> memory_;
  std::vector<float> outputs_;
  std::vector<float> unitActions_;
  std::vector<std::string> metricNames_;
  std::vector<double> metricSums_;
  std::vector<double> metricCounts_;
  std::unique_ptr<Curiosity> curiosity_;
  int curiosityMetrics_ = 0;  // its reward, then its two losses
  StepBatch curiousStep_;
};

}  // namespace pilotage
