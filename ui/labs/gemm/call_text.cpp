#include "ui/labs/gemm/call_text.h"

#include "compute/labs/gemm/issued_call.h"
#include "ui/drawing/canvas.h"
#include "ui/labs/view_text.h"

namespace gx::ui {
namespace {

using gemm::GemmProblem;
using gemm::Operand;
using gemm::Precision;

QString op_reason(const GemmProblem& problem, const Operand& operand, bool transposed) {
  const bool seen_transposed =
      problem.copies(operand) ? operand.transpose : operand.layout == gemm::Layout::row;
  const auto name = [&](bool turned) { return qt(operand.name + (turned ? "ᵀ" : "")); };
  const QString memory = problem.copies(operand) ? "the copy" : qt(operand.name + "'s memory");
  return QString("Read by columns, %1 is %2, ").arg(memory, name(seen_transposed)) +
         (transposed ? "so turn it into " + name(!seen_transposed) : "which is what we want");
}

QString ld_reason(const GemmProblem& problem, const Operand& operand) {
  if (problem.copies(operand)) return "The rows of the copy, which is column-major";
  const Index padding = operand.ld - operand.line_length();
  return QString("From one %1 of %2 to the next: the number of its %3s")
             .arg(gemm::line_name(operand.layout), qt(operand.name),
                  gemm::line_name(opposite(operand.layout))) +
         (padding > 0 ? QString(", plus %1 of padding").arg(padding) : "");
}

/// For the right call, in the order of its arguments.
QStringList reasons(const GemmProblem& problem) {
  const gemm::BlasCall& call = problem.right_call;
  const Operand& first = call.swapped ? problem.b : problem.a;
  const Operand& second = call.swapped ? problem.a : problem.b;
  const QString a = qt(problem.a.factor_name());
  const QString b = qt(problem.b.factor_name());
  const QString result = call.swapped ? "Cᵀ" : "C";
  return {op_reason(problem, first, call.transpose_first),
          op_reason(problem, second, call.transpose_second),
          QString("The rows of %1: the %2").arg(result, call.swapped ? "columns of " + b : "rows of " + a),
          QString("The columns of %1: the %2").arg(result, call.swapped ? "rows of " + a : "columns of " + b),
          QString("The length of each sum: the columns of %1, and the rows of %2").arg(a, b),
          QString("The product is scaled by %1").arg(problem.alpha),
          call.swapped ? "B goes first, since the transpose of a product reverses its factors"
                       : "The left factor",
          ld_reason(problem, first),
          call.swapped ? "A goes second" : "The right factor",
          ld_reason(problem, second),
          problem.beta == 0 ? "0, so what C held is not read"
                            : QString("What C held is added, scaled by %1").arg(problem.beta),
          call.swapped ? "The library writes Cᵀ by columns, which is C by rows"
                       : "The library writes C by columns",
          ld_reason(problem, problem.c)};
}

/// With the operands in the wrong order, an op or a leading dimension falls on the other matrix.
void explain_for_other_operand(const GemmProblem& problem, Argument& argument) {
  if (!argument.name.startsWith("trans") && argument.name != "lda" && argument.name != "ldb") return;
  const Operand& operand = argument.name.endsWith('a') ? problem.first() : problem.second();
  const QString name = qt(operand.name);
  if (argument.name.startsWith("ld")) {
    argument.altered = argument.value != QString::number(operand.ld);
    argument.reason = qformat("Here it steps through {}, whose {}s lie {} apart", name,
                              gemm::line_name(operand.layout), operand.ld);
  } else {
    argument.reason = QString("Here it applies to %1, which has taken the other's place").arg(name);
  }
}

QString operation_code(Api api, bool transposed) {
  if (api == Api::cublas) return transposed ? "CUBLAS_OP_T" : "CUBLAS_OP_N";
  if (api == Api::clblast) return transposed ? "clblast::Transpose::kYes" : "clblast::Transpose::kNo";
  return transposed ? "CblasTrans" : "CblasNoTrans";
}

QString code_of(const GemmProblem& problem, Api api, const QString& name, const QString& value) {
  if (name.startsWith("trans")) return operation_code(api, value == "T");
  if (name == "alpha" || name == "beta") return api == Api::cublas ? "&" + name : name;
  if (name != "a" && name != "b" && name != "c") return value;
  if (api == Api::clblast) return value + ", 0";
  if (api == Api::cblas || problem.precision < Precision::tf32) return value;
  if (name == "c" || problem.precision == Precision::tf32) return value + ", CUDA_R_32F";
  return value + (problem.precision == Precision::f16 ? ", CUDA_R_16F" : ", CUDA_R_16BF");
}

CallText frame_of(Precision precision, Api api) {
  const bool f64 = precision == Precision::f64;
  if (api == Api::cblas) return {.opening = QString("cblas_%1gemm(CblasColMajor,").arg(f64 ? "d" : "s")};
  if (api == Api::clblast)
    return {.opening = "clblast::Gemm(clblast::Layout::kColMajor,", .closing = "&queue"};
  if (precision < Precision::tf32) return {.opening = QString("cublas%1gemm(handle,").arg(f64 ? "D" : "S")};
  return {.opening = "cublasGemmEx(handle,",
          .closing = QString("CUBLAS_COMPUTE_32F%1, CUBLAS_GEMM_DEFAULT")
                         .arg(precision == Precision::tf32 ? "_FAST_TF32" : "")};
}

}  // namespace

CallText call_text(const GemmProblem& problem, Api api) {
  const Fields given = gemm::call_arguments(problem, problem.call);
  const Fields right = gemm::call_arguments(problem, problem.right_call);
  const QStringList right_reasons = reasons(problem);
  CallText text = frame_of(problem.precision, api);
  for (int i = 0; i < right_reasons.size(); ++i) {
    const QString name = qt(given[i].first);
    const QString value = qt(to_text(given[i].second));
    const QString right_value = qt(to_text(right[i].second));
    const bool altered = value != right_value;
    text.arguments.push_back({name, value, code_of(problem, api, name, value),
                              (altered ? "Should be " + right_value + ". " : "") + right_reasons[i],
                              altered});
    if (problem.call.swapped != problem.right_call.swapped)
      explain_for_other_operand(problem, text.arguments.back());
  }
  return text;
}

}  // namespace gx::ui
