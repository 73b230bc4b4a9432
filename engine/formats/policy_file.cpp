#include "formats/policy_file.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "formats/safetensors.h"

namespace pilotage {

NLOHMANN_JSON_SERIALIZE_ENUM(Scaling,
                             {{Scaling::Linear, "linear"}, {Scaling::Nearness, "nearness"}, {Scaling::Log, "log"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Mirror, {{Mirror::Unknown, "unknown"},
                                      {Mirror::Same, "same"},
                                      {Mirror::Negated, "negated"},
                                      {Mirror::Reversed, "reversed"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Activation,
                             {{Activation::None, "none"}, {Activation::Relu, "relu"}, {Activation::Tanh, "tanh"}})
NLOHMANN_JSON_SERIALIZE_ENUM(TeamControl, {{TeamControl::Shared, "shared"},
                                           {TeamControl::Each, "each"},
                                           {TeamControl::Joint, "joint"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Head, {{Head::Scores, "scores"},
                                    {Head::DuelingScores, "dueling_scores"},
                                    {Head::Squashed, "squashed"},
                                    {Head::Clipped, "clipped"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Segment, name, size, unit, low, high, scaling, mirror)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Control, name, unit, low, high, mirror)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NamedAction, name, controls)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Spaces, agents, stack, segments, controls, actions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LayerSpec, width, activation, normalised)

namespace {

constexpr FileKind kPolicy{"policy", 1};
constexpr uintmax_t kMaxPolicyBytes = uintmax_t{2} << 30;

void persistParameters(Policy& policy, const StateIo& io) {
  const NetworkSpec& network = policy.network;
  for (size_t owner = 0; owner < size_t(policy.shape().owners); ++owner) {
    const auto own = std::span(policy.parameters).subspan(owner * network.parameterCount());
    for (size_t index = 0; index < network.layers().size(); ++index) {
      const LayerLayout& layer = network.layers()[index];
      const StateIo part = io.scope("network", owner).scope("layer", index);
      part.fixed("weight", own.subspan(layer.weights, layer.bias - layer.weights), {layer.inputs, layer.width});
      part.fixed("bias", own.subspan(layer.bias, layer.width));
      if (layer.normalised) part.fixed("norm", own.subspan(layer.gain, 2 * size_t(layer.width)), {2, layer.width});
    }
  }
}

bool consistent(const Policy& policy, size_t fileBytes) {
  const int needed =
      policy.spaces.discrete() ? static_cast<int>(policy.spaces.actions.size()) : policy.shape().actions;
  return policy.network.parameterCount() < fileBytes / sizeof(float) / policy.shape().owners &&
         policy.network.outputs() >= needed && !policy.spaces.controls.empty() &&
         policy.spaces.discrete() == (policy.head == Head::Scores || policy.head == Head::DuelingScores);
}

Policy readPolicy(Archive& archive) {
  const auto description = nlohmann::json::parse(archive.text("policy"));
  Policy policy{description.at("spaces"), description.at("team"), description.at("head"), {}, {}};
  const std::vector<LayerSpec> layers = description.at("layers");
  if (layers.empty() || policy.spaces.agents < 1) throw InputError("it describes no network");
  policy.network = NetworkSpec(policy.shape().inputs, layers);
  if (!consistent(policy, archive.buffers[0].size())) throw InputError("its network does not match its actions");
  policy.parameters.resize(policy.shape().owners * policy.network.parameterCount());
  persistParameters(policy, StateIo(archive, StateIo::Direction::Load));
  return policy;
}

}  // namespace

PolicyFile PolicyFile::read(const fs::path& path) {
  Archive archive = parseSafetensors(readFile(path, kMaxPolicyBytes), path.string(), kPolicy);
  try {
    return {std::make_shared<const Policy>(readPolicy(archive)), archive.text("scenario"),
            std::stoll(archive.text("steps"))};
  } catch (const std::exception& error) {
    throw InputError(fmt::format("{} is not a usable policy: {}", path.string(), error.what()));
  }
}

void PolicyFile::write(const fs::path& path) const {
  Policy copy = *policy;
  const std::vector<LayerSpec> layers(copy.network.layers().begin(), copy.network.layers().end());
  const nlohmann::json description{
      {"spaces", copy.spaces}, {"team", copy.team}, {"head", copy.head}, {"layers", layers}};
  Archive archive;
  archive.texts = {{"policy", description.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)},
                   {"scenario", scenario},
                   {"steps", std::to_string(steps)}};
  persistParameters(copy, StateIo(archive, StateIo::Direction::Save));
  writeSafetensors(path, archive, kPolicy);
}

}  // namespace pilotage
