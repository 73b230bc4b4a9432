#include "learn/matmul.h"

#include <omp.h>

#include <array>
#include <deque>
#include <oneapi/dnnl/dnnl.hpp>

namespace pilotage {
namespace {

const dnnl::engine& engine() {
  static const dnnl::engine cpu(dnnl::engine::kind::cpu, 0);
  return cpu;
}

dnnl::memory matrix(int rows, int columns, bool transposed) {
  using Tag = dnnl::memory::format_tag;
  return {
      {{rows, columns}, dnnl::memory::data_type::f32, transposed ? Tag::ba : Tag::ab}, engine(), DNNL_MEMORY_NONE};
}

class Kernel {
 public:
  Kernel(const Product& product, bool biased)
      : product_(product),
        biased_(biased),
        a_(matrix(product.rows, product.depth, product.transposeA)),
        b_(matrix(product.depth, product.columns, product.transposeB)),
        bias_(matrix(1, product.columns, false)),
        c_(matrix(product.rows, product.columns, false)) {
    const dnnl::matmul::primitive_desc description = describe();
    primitive_ = dnnl::matmul(description);
    scratchpad_ = dnnl::memory(description.scratchpad_desc(), engine());
  }

  bool serves(const Product& product, bool biased) const { return product == product_ && biased == biased_; }

  void run(const float* a, const float* b, const float* bias, float* c) {
    a_.set_data_handle(const_cast<float*>(a));
    b_.set_data_handle(const_cast<float*>(b));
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
  dnnl::memory a_;
  dnnl::memory b_;
  dnnl::memory bias_;
  dnnl::memory c_;
  dnnl::memory scratchpad_;
  dnnl::matmul primitive_;
  dnnl::stream stream_{engine()};
};

}  // namespace

void multiply(const Product& product, const float* a, const float* b, const float* bias, float* c) {
  thread_local std::deque<Kernel> kernels;
  for (Kernel& kernel : kernels) {
    if (kernel.serves(product, bias != nullptr)) return kernel.run(a, b, bias, c);
  }
  omp_set_num_threads(1);  // for this thread; the callers share out the work themselves
  kernels.emplace_back(product, bias != nullptr).run(a, b, bias, c);
}

}  // namespace pilotage
