#include "formats/tensorboard.h"

#include <bit>
#include <boost/crc.hpp>
#include <cmath>
#include <protozero/pbf_writer.hpp>

namespace pilotage {
namespace {

// Field numbers of event.proto and summary.proto.
enum EventField : uint8_t { kWallTime = 1, kStep = 2, kFileVersion = 3, kSummary = 5, kSessionLog = 7 };
constexpr int kSummaryValue = 1;
constexpr int kValueTag = 1;
constexpr int kSimpleValue = 2;
constexpr int kSessionStatus = 1;
constexpr int kSessionStart = 1;

template <class Number>
std::string bytesOf(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::string withChecksum(const std::string& bytes) {
  boost::crc_optimal<32, 0x1EDC6F41, 0xFFFFFFFF, 0xFFFFFFFF, true, true> castagnoli;
  castagnoli.process_bytes(bytes.data(), bytes.size());
  return bytes + bytesOf<uint32_t>(std::rotr<uint32_t>(castagnoli.checksum(), 15) + 0xA282EAD8);
}

template <class Fill>
std::string eventRecord(double time, Fill fill) {
  std::string data;
  protozero::pbf_writer event(data);
  event.add_double(kWallTime, time);
  fill(event);
  return withChecksum(bytesOf<uint64_t>(data.size())) + withChecksum(data);
}

}  // namespace

std::string openingEvents(double time, int64_t firstStep) {
  return eventRecord(time, [](protozero::pbf_writer& event) { event.add_string(kFileVersion, "brain.Event:2"); }) +
         eventRecord(time, [=](protozero::pbf_writer& event) {
           event.add_int64(kStep, firstStep);
           protozero::pbf_writer(event, kSessionLog).add_enum(kSessionStatus, kSessionStart);
         });
}

std::string scalarEvent(double time, int64_t step, std::span<const std::string> tags,
                        std::span<const double> values) {
  return eventRecord(time, [&](protozero::pbf_writer& event) {
    event.add_int64(kStep, step);
    protozero::pbf_writer summary(event, kSummary);
    for (size_t i = 0; i < tags.size(); ++i) {
      if (std::isnan(values[i])) continue;
      protozero::pbf_writer value(summary, kSummaryValue);
      value.add_string(kValueTag, tags[i]);
      value.add_float(kSimpleValue, static_cast<float>(values[i]));
    }
  });
}

}  // namespace pilotage
