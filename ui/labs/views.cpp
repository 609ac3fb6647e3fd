#include "ui/labs/views.h"

#include "ui/labs/gemm/views.h"
#include "ui/labs/ldpc/views.h"
#include "ui/labs/options/views.h"
#include "ui/labs/primitives/views.h"
#include "ui/labs/transfer/views.h"
#include "ui/labs/transpose/views.h"

namespace gx::ui {

std::vector<View> views_of(const std::string& experiment) {
  static const std::map<std::string, std::vector<View>> views{
      {"reduce", {reduce_view(), steps_view(), drift_view(), cub_view()}},
      {"scan", {scan_view(), steps_view(), drift_view(), cub_view()}},
      {"sort", {sort_view(), steps_view(), cub_view()}},
      {"gemm",
       {layout_view(), order_view(), swap_view(), call_view(), mistake_view(), routes_view(), tiles_view(),
        product_view()}},
      {"transpose", {transpose_view(), banks_view()}},
      {"ldpc-encode", {codeword_view(), graph_view(), bridge_view(), stages_view()}},
      {"ldpc-transport", {chain_view(), buffer_view(), codeword_view()}},
      {"ldpc-decode", {iterations_view(), curve_view()}},
      {"black-scholes",
       {prices_view(), curves_view(), option_table_view(), smile_view(), vectors_view(), precision_view(),
        accuracy_view()}},
      {"price-surface", {solid_view(), map_view()}},
      {"implied-vol", {smile_view(), option_table_view()}},
      {"pricing-job", {timeline_view()}},
      {"transfer", {transfer_view(), methods_view()}}};
  return views.at(experiment);
}

}  // namespace gx::ui
