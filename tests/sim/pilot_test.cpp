#include "drive/pilot.h"

#include "drive/episode_stepper.h"
#include "judge/deployment.h"
#include "support/scenes.h"
#include "support/suite.h"

namespace pilotage {

class PilotTest : public QObject {
  Q_OBJECT

  static NamedReadings firstReadings(const Deployment& deployment) {
    World world;
    world.reset(deployment.scenario.stage(), 0);
    return readingsOf(world, 0);
  }

  /// The mine car's success when a pilot drives it by what `lidar` makes of the world's readings.
  static double successWith(const std::vector<std::string>& overrides, int episodes,
                            const std::function<void(NamedReadings&)>& lidar) {
    const Deployment trained = Deployment::find("mine", "", {});
    Pilot pilot(trained.policies, trained.scenario.stage(), 0);
    const auto stage = compileScene(loadShipped("mine-lower-yard"), overrides).stage();
    int successes = 0;
    for (int episode = 0; episode < episodes; ++episode) {
      World world;
      world.reset(stage, episodeSeed(EpisodeUse::Test, 0, episode));
      for (pilot.reset(); !world.ended();) {
        NamedReadings readings = readingsOf(world, 0);
        lidar(readings);
        const std::vector<double> controls = pilot.act(readings);
        world.step(std::vector<float>(controls.begin(), controls.end()));
      }
      successes += world.result().outcome().success ? 1 : 0;
    }
    return static_cast<double>(successes) / episodes;
  }

 private Q_SLOTS:
  void givesTheStudiosControlsAtEveryStep_data() {
    QTest::addColumn<QString>("study");
    for (const char* study : {"uuv", "mine", "swarm", "search", "convoy"}) QTest::newRow(study) << study;
  }

  void givesTheStudiosControlsAtEveryStep() {
    QFETCH(QString, study);
    const Deployment deployment = Deployment::find(study.toStdString(), "", {});
    const auto& stage = deployment.scenario.stage();
    const Spaces& spaces = stage->groups[0].spaces;
    if (deployment.policies[0]->shape().members > 1) {
      VERIFY_CONTAINS(errorOf([&] { Pilot(deployment.policies, stage, 0); }), "no single robot");
      return;
    }
    std::vector<std::unique_ptr<Pilot>> pilots(stage->agents());
    for (int agent = 0; agent < stage->agents(); ++agent)
      pilots[agent] = std::make_unique<Pilot>(deployment.policies, stage, agent);
    int decisions = 0;
    double worstGap = 0;
    const auto compare = [&](const World& world, std::span<const float> actions) {
      for (int agent = 0; agent < stage->agents(); ++agent) {
        if (world.state().steps == 0) pilots[agent]->reset();
        if (!world.state().vehicles[agent].running()) continue;
        const std::vector<double> controls = pilots[agent]->act(readingsOf(world, agent));
        for (int i = 0; i < std::ssize(controls); ++i) {
          const double studios = spaces.controlOf(actions.subspan(size_t(agent) * spaces.actionSize()), i);
          worstGap = std::max(worstGap, std::abs(controls[i] - studios));
        }
        ++decisions;
      }
    };
    EpisodeStepper stepper(
        1, episodeSeries(stage, EpisodeUse::Test, 0, 3),
        {.decided = [&](size_t lane, const World& world) { compare(world, stepper.actions(lane)); }});
    stepper.playAll(*deployment.driver(*stage));
    QVERIFY(decisions > 30);
    VERIFY_NEAR(worstGap, 0, 1e-4);
  }

  void drivesAsWellWithAnotherLidar() {
    const int episodes = kSanitized ? 2 : 20;
    const double own = successWith({}, episodes, [](NamedReadings&) {});
    // All round in 720 beams, listed clockwise, with infinity for no return.
    const double other = successWith(
        {"vehicles.car.sensors.lidar={beams: 720, fov_deg: 360}"}, episodes, [](NamedReadings& readings) {
          std::vector<double>& ranges = readings["ranges"];
          readings["angle_min"][0] += readings["angle_increment"][0] * static_cast<double>(ranges.size() - 1);
          readings["angle_increment"][0] *= -1;
          std::ranges::reverse(ranges);
          std::ranges::replace_if(
              ranges, [](double range) { return range >= 10; }, kInfinity);
        });
    QVERIFY(own >= 0.9);
    VERIFY_NEAR(other, own, 0.051);
  }

  void aFaultyReadingIsNamedAndChangesNothing() {
    const Deployment uuv = Deployment::find("uuv", "", {});
    Pilot pilot(uuv.policies, uuv.scenario.stage(), 0);
    Pilot undisturbed(uuv.policies, uuv.scenario.stage(), 0);
    const NamedReadings good = firstReadings(uuv);
    const auto errorWith = [&](const std::function<void(NamedReadings&)>& change) {
      NamedReadings readings = good;
      change(readings);
      return errorOf([&] { pilot.act(readings); });
    };
    VERIFY_CONTAINS(errorWith([](NamedReadings& given) { given.erase("goal_x"); }), "goal_x");
    VERIFY_CONTAINS(errorWith([](NamedReadings& given) { given["heading"] = {NAN}; }),
                    "'heading' must be one finite");
    VERIFY_CONTAINS(errorWith([](NamedReadings& given) { given["ranges"].clear(); }), "'ranges' is empty");
    VERIFY_CONTAINS(errorWith([](NamedReadings& given) { given["angle_increment"][0] /= 3; }), "scan");
    VERIFY_CONTAINS(errorWith([](NamedReadings& given) { given["angle_increment"] = {10}; }), "radians");
    QCOMPARE(pilot.act(good), undisturbed.act(good));
  }

  void needsOnlyWhatThePolicyReads() {
    const Deployment mine = Deployment::find("mine", "", {});
    const Pilot pilot(mine.policies, mine.scenario.stage(), 0);
    QCOMPARE(pilot.period(), mine.scenario.stage()->task.step);
    QCOMPARE(std::ranges::count(pilot.inputs(), "ranges"), 1);
    QCOMPARE(std::ranges::count(pilot.inputs(), "x"), 0);
    QCOMPARE(pilot.describeSimulatorOnly(), "");
  }

  void saysWhatNoRobotCouldSupply() {
    const Deployment cheating = Deployment::find("uuv", "", {"vehicles.submarine.sensors.bearing.value=clearance"});
    const Pilot pilot(cheating.policies, cheating.scenario.stage(), 0);
    VERIFY_CONTAINS(QString::fromStdString(pilot.describeSimulatorOnly()),
                    "'clearance', which only a simulator knows");
  }
};

PILOTAGE_SUITE(PilotTest)

}  // namespace pilotage

#include "pilot_test.moc"
