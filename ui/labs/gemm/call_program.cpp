#include "ui/labs/gemm/call_program.h"

#include <cmath>

#include "ui/labs/gemm/cells.h"

namespace gx::ui {
namespace {

using gemm::GemmProblem;
using gemm::Matrix;
using gemm::Operand;
using gemm::Precision;

constexpr Index most_literals = 4096;

/// What differs among the libraries, apart from the call. @ is a matrix's name.
struct Dialect {
  const char* heading;
  const char* setup;
  /// For a matrix of type %1.
  const char* upload;
  /// From %1, which is %3 × %4 with a leading dimension of %5, to %2 with one of %6.
  const char* transpose;
  const char* download;
  /// What a call returns if all went well, if it returns anything.
  const char* success;
};

constexpr std::array<Dialect, 3> dialects{
    {{.heading = "// nvcc gemm.cu -lcublas\n#include <cublas_v2.h>\n#include <cuda_bf16.h>\n#include "
                 "<cuda_fp16.h>\n",
      .setup = "  cublasHandle_t handle = nullptr;\n  if (cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS) "
               "return 1;\n",
      .upload = "  %1* @ = nullptr;\n  cudaMalloc(&@, host_@.size() * sizeof(%1));\n"
                "  cudaMemcpy(@, host_@.data(), host_@.size() * sizeof(%1), cudaMemcpyHostToDevice);\n",
      .transpose =
          "  cublas$geam(handle, CUBLAS_OP_T, CUBLAS_OP_N, %4, %3, &one, %1, %5, &zero, %2, %6, %2, %6);\n",
      .download = "  cudaMemcpy(host_C.data(), C, host_C.size() * sizeof(Real), cudaMemcpyDeviceToHost);\n",
      .success = "CUBLAS_STATUS_SUCCESS"},
     {.heading = "// c++ gemm.cpp -lclblast -lOpenCL\n#define CL_TARGET_OPENCL_VERSION 120\n#define "
                 "CL_USE_DEPRECATED_OPENCL_1_2_APIS\n#include <clblast.h>\n",
      .setup = "  cl_platform_id platform = nullptr;\n  cl_device_id device = nullptr;\n"
               "  if (clGetPlatformIDs(1, &platform, nullptr) != CL_SUCCESS) return 1;\n"
               "  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);\n"
               "  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);\n"
               "  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);\n",
      .upload = "  cl_mem @ = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, host_@.size() * sizeof(%1), "
                "host_@.data(), nullptr);\n",
      .transpose = "  clblast::Omatcopy(clblast::Layout::kColMajor, clblast::Transpose::kYes, %3, %4, one, "
                   "%1, 0, %5, %2, 0, %6, &queue);\n",
      .download = "  clEnqueueReadBuffer(queue, C, CL_TRUE, 0, host_C.size() * sizeof(Real), host_C.data(), "
                  "0, nullptr, nullptr);\n",
      .success = "clblast::StatusCode::kSuccess"},
     {.heading = "// c++ gemm.cpp -lopenblas\n#include <cblas.h>\n",
      .setup = "",
      .upload = "  %1* @ = host_@.data();\n",
      .transpose = "  cblas_#omatcopy(CblasColMajor, CblasTrans, %3, %4, one, %1, %5, %2, %6);\n",
      .download = ""}}};

QString literal(double value, Precision precision) {
  if (std::isnan(value)) return "NAN";
  if (std::isinf(value)) return value > 0 ? "INFINITY" : "-INFINITY";
  const QString text = exact_text(value, precision);
  const bool whole = !text.contains('.') && !text.contains('e');
  return text + (whole ? ".0" : "") + (precision == Precision::f64 ? "" : "f");
}

/// Only cuBLAS has the 16-bit types. The others get the same rounded values as f32.
QString type_of(const Operand& operand, Api api) {
  if (api != Api::cublas || operand.precision < Precision::f16) return "Real";
  return operand.precision == Precision::f16 ? "__half" : "__nv_bfloat16";
}

QString declaration(const GemmProblem& problem, const Operand& operand, Api api) {
  const QString type = type_of(operand, api);
  const QString start = QString("  // %1 is %2 and %3-major.\n  std::vector<%4> host_%1")
                            .arg(qt(operand.name), shape_of(operand), gemm::line_name(operand.layout), type);
  if (operand.storage() > most_literals)
    return start + QString("(%1, 1.0f);  // your values go here\n").arg(operand.storage());
  QString values;
  for (Index offset = 0; offset < operand.storage(); ++offset)
    values += (offset % operand.ld == 0 ? "\n      " : " ") +
              literal(problem.initial(operand, offset), operand.precision) + ",";
  return start + "{" + values + "\n  };\n";
}

QString statement(const CallText& call, const Dialect& dialect) {
  QString text = (dialect.success != nullptr ? "  const auto status = " : "  ") + call.opening + "\n";
  for (const Argument& argument : call.arguments) {
    const bool last = &argument == &call.arguments.back() && call.closing.isEmpty();
    text += QString("      %1  // %2: %3\n")
                .arg(argument.code + (last ? ");" : ","), -14)
                .arg(argument.name, argument.reason);
  }
  if (!call.closing.isEmpty()) text += "      " + call.closing + ");\n";
  return dialect.success != nullptr ? text + QString("  if (status != %1) return 1;\n").arg(dialect.success)
                                    : text;
}

}  // namespace

QString call_program(const GemmProblem& problem, Api api) {
  const Dialect& dialect = dialects.at(static_cast<std::size_t>(api));
  const bool f64 = problem.precision == Precision::f64;
  const Operand& c = problem.c;
  const auto upload = [&](const Operand& operand, const char* suffix) {
    return QString(dialect.upload).arg(type_of(operand, api)).replace('@', qt(operand.name + suffix));
  };
  const auto transpose = [&](const Matrix& matrix, const std::string& from, const std::string& to,
                             Index to_ld) {
    return QString(dialect.transpose)
        .replace('$', f64 ? 'D' : 'S')
        .replace('#', f64 ? 'd' : 's')
        .arg(qt(from), qt(to))
        .arg(matrix.rows)
        .arg(matrix.columns)
        .arg(matrix.ld)
        .arg(to_ld);
  };

  QString text =
      dialect.heading +
      QString(
          "\n#include <cmath>\n#include <cstdio>\n#include <vector>\n\nusing Real = %1;\n\nint main() {\n")
          .arg(f64 ? "double" : "float");
  const std::array operands{&problem.a, &problem.b, &c};
  for (const Operand* operand : operands) text += declaration(problem, *operand, api);
  text += QString("  const Real alpha = %1;\n  const Real beta = %2;\n")
              .arg(literal(problem.alpha, c.precision), literal(problem.beta, c.precision));
  if (problem.route == gemm::Route::transpose_first)
    text +=
        api == Api::cublas ? "  const Real one = 1;\n  const Real zero = 0;\n" : "  const Real one = 1;\n";
  text += QString("\n") + dialect.setup;
  for (const Operand* operand : operands) {
    text += upload(*operand, "");
    if (!problem.copies(*operand)) continue;
    text += QString("  std::vector<Real> host_%1_copy(%2);\n").arg(qt(operand->name)).arg(operand->size()) +
            upload(*operand, "_copy");
    if (operand != &c || problem.beta != 0)
      text += transpose(operand->factor().transposed(), operand->name, operand->name + "_copy",
                        operand->factor().rows);
  }
  text += "\n" + statement(call_text(problem, api), dialect);
  if (problem.copies(c)) text += transpose(problem.call.result(), "C_copy", "C", c.ld);
  return text + dialect.download +
         QString(
             "\n  for (long row = 0; row < %1; ++row) {\n"
             "    for (long column = 0; column < %2; ++column) std::printf(\"%3 \", host_C[%4]);\n"
             "    std::printf(\"\\n\");\n  }\n}\n")
             .arg(QString::number(c.rows), QString::number(c.columns), f64 ? "%.17g" : "%.9g",
                  QString(c.layout == gemm::Layout::row ? "row * %1 + column" : "column * %1 + row")
                      .arg(c.ld));
}

}  // namespace gx::ui
