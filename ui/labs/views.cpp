#include "ui/labs/views.h"

namespace gx::ui {

// Each is defined in its lab's folder.
View reduce_view();
View scan_view();
View sort_view();
View histogram_view();
View steps_view();
View drift_view();
View cub_view();

View layout_view();
View order_view();
View swap_view();
View call_view();
View mistake_view();
View routes_view();
View tiles_view();
View product_view();

View transpose_view();
View banks_view();

View codeword_view();
View graph_view();
View bridge_view();
View stages_view();
View chain_view();
View buffer_view();
View iterations_view();
View curve_view();
View rescue_view();
View filling_view();
View constellation_view();
View link_curve_view();
View throughput_view();
View points_view(View curve);

View prices_view();
View curves_view();
View option_table_view();
View smile_view();
View vectors_view();
View precision_view();
View accuracy_view();
View solid_view();
View map_view();
View timeline_view();

View transfer_view();
View methods_view();

std::vector<View> views_of(const std::string& experiment) {
  static const std::map<std::string, std::vector<View>> views{
      {"reduce", {reduce_view(), steps_view(), drift_view(), cub_view()}},
      {"scan", {scan_view(), steps_view(), drift_view(), cub_view()}},
      {"sort", {sort_view(), steps_view(), cub_view()}},
      {"histogram", {histogram_view(), cub_view()}},
      {"gemm",
       {layout_view(), order_view(), swap_view(), call_view(), mistake_view(), routes_view(), tiles_view(),
        product_view()}},
      {"transpose", {transpose_view(), banks_view()}},
      {"ldpc-encode", {codeword_view(), graph_view(), bridge_view(), stages_view()}},
      {"ldpc-transport", {chain_view(), buffer_view(), codeword_view()}},
      {"ldpc-decode", {iterations_view(), curve_view(), points_view(curve_view())}},
      {"ldpc-receive",
       {rescue_view(), filling_view(), constellation_view(), link_curve_view(), throughput_view(),
        points_view(link_curve_view())}},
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
