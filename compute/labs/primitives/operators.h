// The operators of reduce and scan, for the CPU and CUDA. Each is associative and commutative, so a
// kernel may combine elements in any order.
//
// An element enters as a Partial through lift(), and the last Partial leaves through finish().
#pragma once

#include <limits>
#include <type_traits>

#include "compute/core/kernel.h"
#include "compute/core/portable.h"
#include "compute/labs/primitives/problem.h"

namespace gx::primitives {

/// The base of operators whose partial results are plain values.
template <class T>
struct OnValues {
  using Value = T;
  using Partial = T;
  using Result = T;
  /// Signed overflow is undefined, so integers do their arithmetic unsigned and wrap.
  using Wrapping =
      typename std::conditional_t<std::is_integral_v<T>, std::make_unsigned<T>, std::type_identity<T>>::type;
  using Limits = std::numeric_limits<T>;

  GX_FUNCTION static T lift(T value, Index /*index*/) { return value; }
  GX_FUNCTION static T finish(T partial) { return partial; }
};

template <class T>
GX_FUNCTION bool is_nan(T value) {
  return value != value;  // NOLINT(misc-redundant-expression): also compiles for integers and on the GPU
}

template <class T>
struct Sum : OnValues<T> {
  GX_FUNCTION static T identity() { return 0; }
  GX_FUNCTION T operator()(T a, T b) const { return static_cast<typename Sum::Wrapping>(a) + b; }
};

template <class T>
struct Product : OnValues<T> {
  GX_FUNCTION static T identity() { return 1; }
  GX_FUNCTION T operator()(T a, T b) const { return static_cast<typename Product::Wrapping>(a) * b; }
};

template <class T>
struct Min : OnValues<T> {
  GX_FUNCTION static T identity() {
    return Min::Limits::has_infinity ? Min::Limits::infinity() : Min::Limits::max();
  }
  GX_FUNCTION T operator()(T a, T b) const { return b < a || is_nan(b) ? b : a; }
};

template <class T>
struct Max : OnValues<T> {
  GX_FUNCTION static T identity() {
    return Max::Limits::has_infinity ? -Max::Limits::infinity() : Max::Limits::lowest();
  }
  GX_FUNCTION T operator()(T a, T b) const { return b > a || is_nan(b) ? b : a; }
};

/// The index of the first maximum, or -1 for no elements.
template <class T>
struct ArgMax {
  using Value = T;
  struct Partial {
    T value;
    Index index;
  };
  using Result = Index;
  static constexpr Index nowhere = std::numeric_limits<Index>::max();  // loses every tie

  GX_FUNCTION static Partial identity() { return {Max<T>::identity(), nowhere}; }
  GX_FUNCTION static Partial lift(T value, Index index) { return {value, index}; }
  GX_FUNCTION static Partial lift(Partial partial, Index /*index*/) { return partial; }
  GX_FUNCTION static Index finish(Partial partial) { return partial.index == nowhere ? -1 : partial.index; }
  GX_FUNCTION Partial operator()(Partial a, Partial b) const {
    const bool tie = a.value == b.value || (is_nan(a.value) && is_nan(b.value));
    return (tie ? b.index < a.index : b.value > a.value || is_nan(b.value)) ? b : a;
  }
};

/// Sum, product, min or max, chosen when it runs. CUB's block and warp pieces come in so many shapes
/// that a kernel for each operator too would take minutes to compile.
template <class T>
struct AnyOperator : OnValues<T> {
  Operation operation;

  [[nodiscard]] GX_FUNCTION T identity() const {
    if (operation == Operation::sum) return Sum<T>::identity();
    if (operation == Operation::product) return Product<T>::identity();
    return operation == Operation::min ? Min<T>::identity() : Max<T>::identity();
  }
  GX_FUNCTION T operator()(T a, T b) const {
    if (operation == Operation::sum) return Sum<T>()(a, b);
    if (operation == Operation::product) return Product<T>()(a, b);
    return operation == Operation::min ? Min<T>()(a, b) : Max<T>()(a, b);
  }
};

/// Calls `function` with a zero of the problem's type. That is never u8, so no kernel is built for it.
template <class Function>
Launch visit_value_type(const ValuesProblem& problem, const Function& function) {
  return visit_type(problem.type, [&]<class T>(T zero) -> Launch {
    if constexpr (sizeof(T) > 1) return function(zero);
    throw std::logic_error("no such type");
  });
}

/// Calls `function` with the problem's operator, such as Sum<float>.
template <class ProblemType, class Function>
Launch visit_operator(const ProblemType& problem, const Function& function) {
  return visit_value_type(problem, [&]<class T>(T) -> Launch {
    if (problem.operation == Operation::sum) return function(Sum<T>());
    if (problem.operation == Operation::product) return function(Product<T>());
    if (problem.operation == Operation::min) return function(Min<T>());
    if (problem.operation == Operation::max) return function(Max<T>());
    if constexpr (std::is_same_v<ProblemType, ReduceProblem>) return function(ArgMax<T>());
    throw std::logic_error("no such operator");
  });
}

/// The same, with AnyOperator for all but argmax.
template <class ProblemType, class Function>
Launch visit_any_operator(const ProblemType& problem, const Function& function) {
  return visit_operator(problem, [&]<class Op>(Op op) {
    if constexpr (std::is_same_v<Op, ArgMax<typename Op::Value>>) {
      return function(op);
    } else {
      return function(AnyOperator<typename Op::Value>{{}, problem.operation});
    }
  });
}

}  // namespace gx::primitives
