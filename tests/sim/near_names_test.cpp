#include "config/near_names.h"

#include "config/shipped.h"
#include "support/scenes.h"
#include "support/suite.h"

namespace pilotage {

class NearNamesTest : public QObject {
  Q_OBJECT

  static QStringList problemsIn(const std::string& text, const std::vector<std::string>& overrides = {}) {
    const Problems problems =
        Recipe::read(withOverrides(parseDocument({"mine.yaml", text}), overrides), {.trains = false}).problems;
    QStringList lines;
    for (const Problem& problem : problems) lines << QString::fromStdString(problem.describe());
    lines.sort();
    return lines;
  }

  /// Those of "a/b c/d" that are judged otherwise, in either order.
  static QString misjudged(const QString& pairs, bool near) {
    QStringList wrong;
    for (const QString& pair : pairs.split(' ')) {
      const std::string a = pair.section('/', 0, 0).toStdString();
      const std::string b = pair.section('/', 1).toStdString();
      if (areNearlyTheSameName(a, b) != near || areNearlyTheSameName(b, a) != near) wrong << pair;
    }
    return wrong.join(' ');
  }

 private Q_SLOTS:
  void slipsAreNear() {
    QCOMPARE(misjudged("rokcs/rocks rock/rocks Rocks/rocks trafic/traffic colision/collision colisoin/collision "
                       "vollision/collision gaol/goal goel/goal gpa/gap sonr/sonar openwater/open_water "
                       "open-water/open_water openWater/open_water one_rok/one_rock rokc1/rock1 rock_1/rock1",
                       true),
             "");
  }

  void fellowsAreNot() {
    QCOMPARE(
        misjudged("rock1/rock2 rock/rock2 rocks/rocks_2 rock1/rocks2 rock_1_1/rock11 left/right wall_a/wall_b "
                  "wallA/wallB walla/wallb velx/vely vx/vy a/b east_wall/west_wall north/south wall_ne/wall_nw "
                  "northeast/northwest rock/dock near/rear lidar/radar uav/ugv accelerate/decelerate "
                  "rocks/big_rocks 上三/上上 _/a",
                  false),
        "");
  }

  void eachWayOfInheritingWarns() {
    const QStringList problems = problemsIn(
        "extend: uuv\n"
        "world: {obstacles: {rokcs: {count: 3}}}\n"
        "curriculum: {stages: {open_water: {set: {world.obstacles.trafic.count: 0}}}}\n"
        "task: {rewards: {collision: -1, colision: -10 * contact}, ends: {gaol: none}}\n",
        {"task.rewards.progres=0", "vehicles.submarine.actoins=none"});
    QCOMPARE(
        problems.join('\n'),
        "--set task.rewards.progres=0: warning: task.rewards.progres: this adds a new part; did you mean the "
        "inherited 'progress'?\n"
        "--set vehicles.submarine.actoins=none: warning: vehicles.submarine.actoins: there is no such key to "
        "remove; did you mean 'actions'?\n"
        "mine.yaml:2: warning: world.obstacles.rokcs: this adds a new part; did you mean the inherited 'rocks'?\n"
        "mine.yaml:3: warning: world.obstacles.trafic: this adds a new part; did you mean the inherited 'traffic'? "
        "(in stage 'open_water')\n"
        "mine.yaml:4: warning: task.ends.gaol: there is no such part to remove; did you mean the inherited "
        "'goal'?\n"
        "mine.yaml:4: warning: task.rewards.colision: this adds a new part; did you mean the inherited "
        "'collision'?");
  }

  void namesChosenOnPurposeGetNoWarning() {
    QCOMPARE(problemsIn("extend: uuv\ntask: {report: {lane: x, line: y}}", {"task.report.lane=1"}), QStringList());
    QCOMPARE(problemsIn("extend: uuv\ntask: {rewards: {goal: None, goals: success}}"), QStringList());
    QCOMPARE(problemsIn("extend: uuv\ntask: {rewards: {replace: true, goals: success}}"), QStringList());
    for (const auto& shipped : shippedScenarios())
      QCOMPARE(problemsIn("extend: " + shipped.first).filter("did you mean"), QStringList());
  }

  void anEmptyKeyDropsNothingInSilence() {
    for (const char* text : {"world:\n# size: [9, 9]", "task: {rewards: null}", "task:"}) {
      const QString problems = problemsIn(std::string("extend: uuv\n") + text, {"task.frames=2"}).join('\n');
      VERIFY_CONTAINS(problems, "mine.yaml:2: error:");
      VERIFY_CONTAINS(problems, "would drop all that it inherits");
    }
    QCOMPARE(problemsIn("extend: uuv\nworld: {}\ntask: {report: }"), QStringList());
  }
};

PILOTAGE_SUITE(NearNamesTest)

}  // namespace pilotage

#include "near_names_test.moc"
