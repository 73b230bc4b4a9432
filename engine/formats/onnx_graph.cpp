#include "formats/onnx_graph.h"

#include <protozero/pbf_writer.hpp>

namespace pilotage {
namespace {

using protozero::pbf_writer;

// Field numbers of onnx.proto, by message.
enum ModelField : uint8_t {
  kIrVersion = 1,
  kProducer = 2,
  kProducerVersion = 3,
  kGraph = 7,
  kOpset = 8,
  kMetadata = 14
};
enum GraphField : uint8_t { kNode = 1, kGraphName = 2, kInitializer = 5, kGraphInput = 11, kGraphOutput = 12 };
enum NodeField : uint8_t { kNodeInput = 1, kNodeOutput = 2, kOperation = 4, kAttribute = 5 };
enum AttributeField : uint8_t { kAttributeName = 1, kWholeValue = 3, kAttributeType = 20 };
enum TensorField : uint8_t { kDimensions = 1, kDataType = 2, kTensorName = 8, kRawData = 9 };
enum PortField : uint8_t {
  kPortName = 1,
  kPortType = 2,
  kTensorType = 1,
  kElementType = 1,
  kShape = 2,
  kDimension = 1,
  kSize = 1,
  kSizeName = 2
};
enum PairField : uint8_t { kPairKey = 1, kPairValue = 2 };
constexpr int kWholeAttribute = 2;

}  // namespace

void OnnxGraph::addPort(int field, const std::string& name, Type type, int width) {
  pbf_writer graph(graph_);
  pbf_writer port(graph, field);
  port.add_string(kPortName, name);
  pbf_writer portType(port, kPortType);
  pbf_writer tensor(portType, kTensorType);
  tensor.add_enum(kElementType, static_cast<int>(type));
  pbf_writer shape(tensor, kShape);
  pbf_writer(shape, kDimension).add_string(kSizeName, "batch");
  if (width > 0) pbf_writer(shape, kDimension).add_int64(kSize, width);
}

OnnxGraph::Value OnnxGraph::addInput(const std::string& name, int width) {
  addPort(kGraphInput, name, Type::Float, width);
  return name;
}

void OnnxGraph::addOutput(const std::string& name, const Value& value, Type type, int width) {
  addNode("Identity", {value}, name, {});
  addPort(kGraphOutput, name, type, width);
}

OnnxGraph::Value OnnxGraph::constant(Type type, std::span<const std::byte> bytes,
                                     const std::vector<int64_t>& shape) {
  Value name = "constant_" + std::to_string(++values_);
  pbf_writer graph(graph_);
  pbf_writer tensor(graph, kInitializer);
  for (const int64_t size : shape) tensor.add_int64(kDimensions, size);
  tensor.add_enum(kDataType, static_cast<int>(type));
  tensor.add_string(kTensorName, name);
  tensor.add_bytes(kRawData, reinterpret_cast<const char*>(bytes.data()), bytes.size());
  return name;
}

OnnxGraph::Value OnnxGraph::floats(std::span<const float> values, const std::vector<int64_t>& shape) {
  return constant(Type::Float, std::as_bytes(values), shape);
}

void OnnxGraph::addNode(const std::string& operation, const std::vector<Value>& inputs, const Value& output,
                        const std::map<std::string, int64_t>& attributes) {
  pbf_writer graph(graph_);
  pbf_writer node(graph, kNode);
  for (const Value& input : inputs) node.add_string(kNodeInput, input);
  node.add_string(kNodeOutput, output);
  node.add_string(kOperation, operation);
  for (const auto& [name, value] : attributes) {
    pbf_writer attribute(node, kAttribute);
    attribute.add_string(kAttributeName, name);
    attribute.add_int64(kWholeValue, value);
    attribute.add_enum(kAttributeType, kWholeAttribute);
  }
}

OnnxGraph::Value OnnxGraph::apply(const std::string& operation, const std::vector<Value>& inputs,
                                  const std::map<std::string, int64_t>& attributes) {
  Value output = operation + "_" + std::to_string(++values_);
  addNode(operation, inputs, output, attributes);
  return output;
}

OnnxGraph::Value OnnxGraph::columns(const Value& value, int64_t first, int64_t count) {
  const auto whole = [this](int64_t number) {
    return constant(Type::Int64, std::as_bytes(std::span(&number, 1)), {1});
  };
  return apply("Slice", {value, whole(first), whole(first + count), whole(1)});
}

std::string OnnxGraph::model(const std::string& name, const std::map<std::string, std::string>& metadata) const {
  std::string graph = graph_;
  pbf_writer(graph).add_string(kGraphName, name);
  std::string bytes;
  pbf_writer writer(bytes);
  writer.add_int64(kIrVersion, 8);
  writer.add_string(kProducer, "Pilotage");
  writer.add_string(kProducerVersion, PILOTAGE_VERSION);
  writer.add_message(kGraph, graph);
  pbf_writer(writer, kOpset).add_int64(kPairValue, 17);
  for (const auto& [key, value] : metadata) {
    pbf_writer entry(writer, kMetadata);
    entry.add_string(kPairKey, key);
    entry.add_string(kPairValue, value);
  }
  return bytes;
}

}  // namespace pilotage
