#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "config/shipped.h"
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

py::dict describe(const WorldSet& worlds) {
  using namespace py::literals;
  const Stage& stage = worlds.stage();
  py::list vehicles;
  py::list segments;
  py::list controls;
  py::list actions;
  py::list outcomes;
  for (int agent = 0; agent < stage.spaces.agents; ++agent) vehicles.append(stage.vehicle(agent).name);
  for (const Segment& part : stage.spaces.segments)
    segments.append(py::make_tuple(part.name, part.size, part.unit, part.low, part.high));
  for (const Control& control : stage.spaces.controls)
    controls.append(py::make_tuple(control.name, 1, control.unit, control.low, control.high));
  for (const NamedAction& action : stage.spaces.actions) actions.append(action.name);
  for (const Outcome& outcome : stage.task.outcomes) outcomes.append(py::make_tuple(outcome.name, outcome.success));
  return py::dict("vehicles"_a = vehicles, "segments"_a = segments, "controls"_a = controls, "actions"_a = actions,
                  "outcomes"_a = outcomes, "details"_a = worlds.detailNames(), "frames"_a = stage.spaces.stack,
                  "period"_a = stage.task.step);
}

void step(WorldSet& worlds, const py::buffer& actions, bool restart) {
  const py::buffer_info given = actions.request();
  if (given.format != py::format_descriptor<float>::format() || PyBuffer_IsContiguous(given.view(), 'C') == 0)
    throw InputError("actions must be contiguous float32");
  const py::gil_scoped_release released;
  worlds.step({static_cast<const float*>(given.ptr), static_cast<size_t>(given.size)}, restart);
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
  py::class_<WorldSet>(module, "WorldSet")
      .def(py::init([](const std::string& scenario, const std::string& stage,
                       const std::vector<std::string>& overrides, int worlds, int threads) {
        const py::gil_scoped_release released;
        return std::make_unique<WorldSet>(scenario, stage, overrides, worlds, threads);
      }))
      .def("reset", &WorldSet::reset, Released())
      .def("step", &step)
      .def("arrays", &arraysOf)
      .def("describe", &describe);
}
