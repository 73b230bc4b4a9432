#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "config/shipped.h"
#include "drive/pilot.h"
#include "judge/contract.h"
#include "picture.h"
#include "world_set.h"

namespace py = pybind11;

namespace pilotage {
namespace {

// Arrays cross by the buffer protocol, which is the same in NumPy 1 and 2.

template <class T>
py::memoryview viewOf(const std::vector<T>& values) {
  return py::memoryview::from_memory(values.data(), static_cast<ssize_t>(values.size() * sizeof(T)));
}

py::dict arraysOf(const WorldSet& worlds) {
  using namespace py::literals;
  return py::dict("observations"_a = viewOf(worlds.batch.observations),
                  "last_observations"_a = viewOf(worlds.batch.lastObservations),
                  "rewards"_a = viewOf(worlds.batch.rewards), "status"_a = viewOf(worlds.batch.status),
                  "outcomes"_a = viewOf(worlds.outcomes), "vehicle_outcomes"_a = viewOf(worlds.vehicleOutcomes),
                  "details"_a = viewOf(worlds.details), "last_details"_a = viewOf(worlds.lastDetails));
}

py::dict describeGroup(const Spaces& spaces) {
  using namespace py::literals;
  py::list segments;
  py::list controls;
  py::list actions;
  for (const Segment& part : spaces.segments)
    segments.append(py::make_tuple(part.name, part.size, part.unit, part.low, part.high));
  for (const Control& control : spaces.controls)
    controls.append(py::make_tuple(control.name, 1, control.unit, control.low, control.high));
  for (const NamedAction& action : spaces.actions) actions.append(action.name);
  return py::dict("segments"_a = segments, "controls"_a = controls, "actions"_a = actions,
                  "frames"_a = spaces.stack);
}

py::dict describe(const WorldSet& worlds) {
  using namespace py::literals;
  const Stage& stage = worlds.stage();
  py::list vehicles;
  py::dict kinds;
  py::list outcomes;
  for (const int agent : stage.learners) {
    const std::string& kind = stage.vehicle(agent).name;
    vehicles.append(kind);
    if (!kinds.contains(kind)) kinds[py::str(kind)] = describeGroup(stage.groupOf(agent).spaces);
  }
  for (const Outcome& outcome : stage.task.outcomes) outcomes.append(py::make_tuple(outcome.name, outcome.success));
  return py::dict("vehicles"_a = vehicles, "kinds"_a = kinds, "outcomes"_a = outcomes,
                  "details"_a = worlds.detailNames(), "period"_a = stage.task.step);
}

/// `kind` may be empty where one policy drives all that learn; `index` is among the vehicles of that kind.
std::unique_ptr<Pilot> makePilot(const std::string& policy, const std::string& kind, int index) {
  const Contract contract = Contract::of(PolicyFile::find(policy), policy);
  const auto& stage = contract.scenario().stage();
  if (kind.empty() && stage->learningGroupCount > 1)
    throw InputError("several kinds of vehicle learned; name one, as in kind='" + stage->groups[0].name + "'");
  const std::string& wanted = kind.empty() ? stage->groups[0].name : kind;
  std::vector<int> agents;
  std::ranges::copy_if(stage->learners, std::back_inserter(agents),
                       [&](int agent) { return stage->vehicle(agent).name == wanted; });
  if (agents.empty()) throw InputError("this policy drives no kind of vehicle called '" + wanted + "'");
  if (index < 0 || index >= std::ssize(agents))
    throw InputError("the index must be from 0 to " + std::to_string(agents.size() - 1));
  return std::make_unique<Pilot>(contract.policies(), stage, agents[index]);
}

/// `readings` has a contiguous float64 array for each name.
std::map<std::string, double> act(Pilot& pilot, const std::map<std::string, py::buffer>& readings) {
  NamedReadings named;
  for (const auto& [name, array] : readings) {
    const py::buffer_info given = array.request();
    if (given.format != py::format_descriptor<double>::format() || PyBuffer_IsContiguous(given.view(), 'C') == 0)
      throw InputError("readings must be contiguous float64");
    const auto* first = static_cast<const double*>(given.ptr);
    named[name].assign(first, first + given.size);
  }
  std::map<std::string, double> controls;
  for (const double value : pilot.act(named)) controls.emplace(pilot.controls()[controls.size()].name, value);
  return controls;
}

void step(WorldSet& worlds, const py::buffer& actions, Restart restart) {
  const py::buffer_info given = actions.request();
  if (given.format != py::format_descriptor<float>::format() || PyBuffer_IsContiguous(given.view(), 'C') == 0)
    throw InputError("actions must be contiguous float32");
  const py::gil_scoped_release released;
  worlds.step({static_cast<const float*>(given.ptr), static_cast<size_t>(given.size)}, restart);
}

/// By name: type, shape and bytes.
using StoredArrays = std::map<std::string, std::tuple<std::string, std::vector<int64_t>, py::bytes>>;
using Stored = std::pair<StoredArrays, std::map<std::string, std::string>>;

Stored save(WorldSet& worlds) {
  Archive archive;
  worlds.persist({archive, StateIo::Direction::Save});
  StoredArrays arrays;
  for (const auto& [name, array] : archive.arrays)
    arrays[name] = {array.type, array.shape, py::bytes(array.bytes.data(), array.bytes.size())};
  return {arrays, archive.texts};
}

void load(WorldSet& worlds, const Stored& stored) {
  Archive archive;
  archive.texts = stored.second;
  for (const auto& [name, array] : stored.first) {
    const auto& [type, shape, bytes] = array;
    archive.arrays[name] = {type, shape, archive.buffers.emplace_back(bytes)};
  }
  worlds.persist({archive, StateIo::Direction::Load});
}

}  // namespace
}  // namespace pilotage

PYBIND11_MODULE(_core, module) {
  using namespace pilotage;
  using Released = py::call_guard<py::gil_scoped_release>;
  module.attr("__version__") = PILOTAGE_VERSION;
  py::register_exception<InputError>(module, "InputError", PyExc_ValueError);
  module.def("scenarios", [] {
    std::vector<std::string> names;
    for (const auto& entry : shippedScenarios()) names.push_back(entry.first);
    return names;
  });
  module.attr("PICTURE_SHAPE") = py::make_tuple(kPictureHeight, kPictureWidth, 3);
  py::enum_<Restart>(module, "Restart")
      .value("DISABLED", Restart::Never)
      .value("SAME_STEP", Restart::SameStep)
      .value("NEXT_STEP", Restart::NextStep);
  py::class_<PortableStage>(module, "Stage")
      .def_static("find", &PortableStage::find, Released())
      .def("__deepcopy__", [](const py::object& immutable, const py::dict& /*memo*/) { return immutable; })
      .def(py::pickle([](const PortableStage& stage) { return std::pair(stage.text(), stage.stage->name); },
                      [](const std::pair<std::string, std::string>& stored) {
                        return PortableStage::parse(stored.first, stored.second);
                      }));
  py::class_<WorldSet>(module, "WorldSet")
      .def(py::init([](const PortableStage& stage, int worlds, int threads) {
        return std::make_unique<WorldSet>(stage.stage, worlds, threads);
      }))
      .def("save", &save)
      .def("load", &load)
      .def("picture", [](WorldSet& worlds, int world) { return py::bytearray(worlds.picture(world)); })
      .def("reset", &WorldSet::reset, Released())
      .def("step", &step)
      .def("arrays", &arraysOf)
      .def("describe", &describe)
      .def("readings", &WorldSet::readings, Released());
  py::class_<Pilot>(module, "Pilot")
      .def(py::init(&makePilot))
      .def("period", &Pilot::period)
      .def("inputs", &Pilot::inputs)
      .def("describe_simulator_only", &Pilot::describeSimulatorOnly)
      .def("reset", &Pilot::reset)
      .def("act", &act);
}
