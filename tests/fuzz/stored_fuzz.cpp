#include <fmt/format.h>
#include <zlib.h>

#include "compare/comparison.h"
#include "compare/sweep.h"
#include "formats/onnx_export.h"
#include "judge/contract.h"
#include "policy/actor.h"
#include "policy/policy_file.h"
#include "scratch.h"

namespace pilotage {
namespace {

/// With its checksum made right, since a file that was written to deceive would have that.
void playPolicy(std::string bytes) {
  constexpr size_t kChecked = 42;
  if (bytes.size() < kChecked) return;
  bytes.replace(
      kChecked - 8, 8,
      fmt::format("{:08x}", crc32_z(0, reinterpret_cast<const Bytef*>(&bytes[kChecked]), bytes.size() - kChecked)));
  const Contract contract = Contract::of(PolicyFile::parse(std::move(bytes), "fuzz"), "fuzz");
  const auto& stage = contract.scenario().stage();
  contract.check(contract.scenario(), stage);
  for (size_t group = 0; group < contract.policies().size(); ++group) {
    const auto& policy = contract.policies()[group];
    const Actor actor(policy);
    const size_t agents = policy->spaces.agents;
    std::vector<float> actions(agents * policy->spaces.actionSize());
    std::vector<float> memory(actor.memorySize() * actor.shape().groups);
    std::vector<Readout> readouts(agents);
    actor.act(std::vector<float>(agents * policy->spaces.observationSize()), actions, memory, readouts);
    exportOnnx(*policy, *stage, stage->groups[group]);
  }
}

void readAsEveryText(const std::string& text) {
  static const Scratch scratch;
  const RunFolder run(scratch.path);
  for (const char* name :
       {"scenario.yaml", "status.json", "label.json", "test.json", "journal.jsonl", "sweep.json"})
    scratch.write(name, text);
  const auto plot = [&] {
    const auto record = std::make_shared<RunRecord>(RunRecord{.metrics = MetricTable::parse(text)});
    Band::of({"", {record, record}}, "step", "return");
  };
  for (const std::function<void()>& read : std::initializer_list<std::function<void()>>{
           plot, [&] { run.readStatus(); }, [&] { run.readLabel(); }, [&] { readTests(run, 0); },
           [&] { readJournal(run.journalFile()); }, [&] { Sweep::open(scratch.path).nameOf(0); }}) {
    try {
      read();
    } catch (const InputError&) {
    }
  }
}

}  // namespace
}  // namespace pilotage

/// A policy, or any other file of a run or a sweep, is refused or can be used.
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const std::string bytes(data, size);
  try {
    bytes.find("__metadata__") != std::string::npos ? pilotage::playPolicy(bytes)
                                                    : pilotage::readAsEveryText(bytes);
  } catch (const pilotage::InputError&) {
  }
  return 0;
}
