#include "support/scenes.h"
#include "support/suite.h"

namespace pilotage {

/// A barrier 30 m east of the hull that lifts after some steps, and a signal that counts them down.
class Gate : public Feature {
 public:
  explicit Gate(SignalTable& signals) : signal_(signals.provide("gate_wait", "", "Steps until it lifts.")) {}

  std::any draw(const Stage& /*stage*/, const Episode& /*episode*/, Random& random) const override {
    return 3 + random.below(3);
  }
  void advance(const WorldState& /*world*/, std::any& wait) const override {
    wait = std::max(0, std::any_cast<int>(wait) - 1);
  }
  void publish(WorldState& world, const std::any& wait) const override {
    for (VehicleState& vehicle : world.vehicles) vehicle.signals[signal_] = std::any_cast<int>(wait);
  }
  void collect(const std::any& wait, const Box& /*region*/, std::vector<Piece>& pieces) const override {
    if (std::any_cast<int>(wait) > 0) pieces.push_back(Piece::whole(post_));
  }
  void persist(const StateIo& io, std::any& wait) const override { io.value("wait", std::any_cast<int&>(wait)); }

 private:
  int signal_;
  Shape post_ = Shape::circle({51, 50}, 1);
};

class FeatureTest : public QObject {
  Q_OBJECT

  static World gated(const std::vector<std::string>& overrides = {}) {
    Stage stage = squareWith(overrides).stage();
    stage.world.features.push_back(std::make_shared<Gate>(stage.signals));
    World world;
    world.reset(std::make_shared<const Stage>(std::move(stage)), 7);
    return world;
  }

 private Q_SLOTS:
  void sensorsSeeItAndItsSignalsFollowItsState() {
    World world = gated();
    const int wait = static_cast<int>(signalOf(world, "gate_wait"));
    QVERIFY(wait >= 3);
    stepWith(world, {0}, wait - 1);
    QCOMPARE(signalOf(world, "gate_wait"), 1.0);
    VERIFY_NEAR(observed(world)[1], 30 - (wait - 1), 1e-4);
    stepWith(world, {0});
    VERIFY_NEAR(observed(world)[1], 80 - wait, 1e-4);
  }

  void vehiclesHitIt() {
    World world = gated({"vehicles.hull.dynamics.speed=40"});
    stepWith(world, {0});
    QCOMPARE(signalOf(world, "contact"), 1.0);
    VERIFY_NEAR(signalOf(world, "x"), 49, 0.05);
  }

  void itsStateIsCopiedAndStoredWithTheWorlds() {
    World world = gated();
    stepWith(world, {0});
    const double wait = signalOf(world, "gate_wait");
    const WorldState copy = world.state();
    Archive archive;
    world.persist({archive, StateIo::Direction::Save});
    World loaded = gated();
    loaded.persist({archive, StateIo::Direction::Load});
    stepWith(world, {0}, 9);
    world.restore(copy);
    for (World* each : {&world, &loaded}) {
      stepWith(*each, {0});
      QCOMPARE(signalOf(*each, "gate_wait"), wait - 1);
    }
  }
};

PILOTAGE_SUITE(FeatureTest)

}  // namespace pilotage

#include "feature_test.moc"
