#include "policy/matmul.h"

#include <omp.h>

#include <array>
#include <bit>
#include <oneapi/dnnl/dnnl.hpp>

#include "base/aligned.h"
#include "base/simd.h"

namespace pilotage {
namespace {

const dnnl::engine& engine() {
  static const dnnl::engine cpu(dnnl::engine::kind::cpu, 0);
  return cpu;
}

dnnl::memory matrix(int rows, int columns, bool transposed, bool rounded = false) {
  using Tag = dnnl::memory::format_tag;
  using Type = dnnl::memory::data_type;
  return {{{rows, columns}, rounded ? Type::bf16 : Type::f32, transposed ? Tag::ba : Tag::ab},
          engine(),
          DNNL_MEMORY_NONE};
}

/// In a thin product, rounding the factors takes longer than it saves.
bool worthRounding(const Product& product) {
  return product.precision == Precision::Bfloat16 &&
         std::min({product.rows, product.depth, product.columns}) >= 32 && hasBfloat16();
}

/// To the nearest bfloat16, which is a float's upper half.
PILOTAGE_VECTORISED void roundAll(const float* __restrict values, size_t count, uint16_t* __restrict rounded) {
  for (size_t i = 0; i < count; ++i) rounded[i] = (std::bit_cast<uint32_t>(values[i]) + 0x8000) >> 16;
}

void* roundedInto(AlignedVector<uint16_t>& buffer, const float* values, size_t count) {
  if (buffer.size() < count) buffer.resize(count);
  roundAll(values, count, buffer.data());
  return buffer.data();
}

class Kernel {
 public:
  Kernel(const Product& product, bool biased)
      : product_(product),
        biased_(biased),
        rounded_(worthRounding(product)),
        a_(matrix(product.rows, product.depth, product.transposeA, rounded_)),
        b_(matrix(product.depth, product.columns, product.transposeB, rounded_)),
        bias_(matrix(1, product.columns, false)),
        c_(matrix(product.rows, product.columns, false)) {
    const dnnl::matmul::primitive_desc description = describe();
    primitive_ = dnnl::matmul(description);
    scratchpad_ = dnnl::memory(description.scratchpad_desc(), engine());
  }

  bool serves(const Product& product, bool biased) const { return product == product_ && biased == biased_; }

  void run(const float* a, const float* b, const float* bias, float* c) {
    thread_local std::array<AlignedVector<uint16_t>, 2> factors;
    const size_t depth = product_.depth;
    a_.set_data_handle(rounded_ ? roundedInto(factors[0], a, product_.rows * depth) : const_cast<float*>(a));
    b_.set_data_handle(rounded_ ? roundedInto(factors[1], b, depth * product_.columns) : const_cast<float*>(b));
    bias_.set_data_handle(const_cast<float*>(bias));
    c_.set_data_handle(c);
    const std::array<dnnl_exec_arg_t, 5> arguments{{{DNNL_ARG_SRC, a_.get()},
                                                    {DNNL_ARG_WEIGHTS, b_.get()},
                                                    {DNNL_ARG_DST, c_.get()},
                                                    {DNNL_ARG_SCRATCHPAD, scratchpad_.get()},
                                                    {DNNL_ARG_BIAS, bias_.get()}}};
    dnnl::error::wrap_c_api(
        dnnl_primitive_execute(primitive_.get(), stream_.get(), biased_ ? 5 : 4, arguments.data()),
        "a matrix product failed");
  }

 private:
  dnnl::matmul::primitive_desc describe() const {
    dnnl::primitive_attr attributes;
    attributes.set_scratchpad_mode(dnnl::scratchpad_mode::user);
    dnnl::post_ops after;
    const dnnl::memory::desc bias = biased_ ? bias_.get_desc() : dnnl::memory::desc();
#if DNNL_VERSION_MAJOR >= 3
    if (product_.relu) after.append_eltwise(dnnl::algorithm::eltwise_relu, 0, 0);
    attributes.set_post_ops(after);
    return {engine(), a_.get_desc(), b_.get_desc(), bias, c_.get_desc(), attributes};
#else
    if (product_.relu) after.append_eltwise(1, dnnl::algorithm::eltwise_relu, 0, 0);
    attributes.set_post_ops(after);
    return {{a_.get_desc(), b_.get_desc(), bias, c_.get_desc()}, attributes, engine()};
#endif
  }

  Product product_;
  bool biased_;
  bool rounded_;
  dnnl::memory a_;
  dnnl::memory b_;
  dnnl::memory bias_;
  dnnl::memory c_;
  dnnl::memory scratchpad_;
  dnnl::matmul primitive_;
  dnnl::stream stream_{engine()};
};

void multiplyByKernel(const Product& product, const float* a, const float* b, const float* bias, float* c) {
  thread_local std::vector<Kernel> kernels;
  for (Kernel& kernel : kernels) {
    if (kernel.serves(product, bias != nullptr)) return kernel.run(a, b, bias, c);
  }
  omp_set_num_threads(1);  // for this thread; the callers share out the work themselves
  kernels.emplace_back(product, bias != nullptr).run(a, b, bias, c);
}

/// `columns` holds B's, one after the other.
PILOTAGE_VECTORISED PILOTAGE_ANY_ORDER void dotRows(const Product& product, const float* __restrict a,
                                                    const float* __restrict columns, const float* __restrict bias,
                                                    float* __restrict c) {
  const int depth = product.depth;
  for (int row = 0; row < product.rows; ++row, a += depth) {
    for (int column = 0; column < product.columns; ++column) {
      const float* b = columns + size_t(column) * depth;
      float sum = 0;
      for (int i = 0; i < depth; ++i) sum += a[i] * b[i];
      *c++ = bias != nullptr ? sum + bias[column] : sum;
    }
  }
}

void transpose(const float* values, size_t rows, size_t columns, float* transposed) {
  for (size_t row = 0; row < rows; ++row) {
    for (size_t column = 0; column < columns; ++column) transposed[column * rows + row] = *values++;
  }
}

}  // namespace

bool hasBfloat16() {
  const auto wanted = static_cast<unsigned>(dnnl::cpu_isa::avx512_core_bf16);
  return (static_cast<unsigned>(dnnl::get_effective_cpu_isa()) & wanted) == wanted;
}

void multiply(const Product& product, const float* a, const float* b, const float* bias, float* c) {
  // oneDNN puts C's columns across a vector register, which a network's few outputs would leave nearly empty.
  const bool turned = product.transposeA && product.columns <= 8 && bias == nullptr;
  const bool dotted = !product.transposeA && product.columns <= 2;
  if (product.relu || (!turned && !dotted)) return multiplyByKernel(product, a, b, bias, c);
  thread_local AlignedVector<float> scratch;
  scratch.resize(std::max(scratch.size(), size_t(product.columns) * std::max(product.rows, product.depth)));
  if (turned) {
    const bool acrossB = !product.transposeB && product.columns > 1;
    multiplyByKernel({product.precision, product.columns, product.depth, product.rows, acrossB}, b, a, nullptr,
                     scratch.data());
    return transpose(scratch.data(), product.columns, product.rows, c);
  }
  const bool inOrder = product.transposeB || product.columns == 1;
  if (!inOrder) transpose(b, product.depth, product.columns, scratch.data());
  dotRows(product, a, inOrder ? b : scratch.data(), bias, c);
}

}  // namespace pilotage
