// Small files in the shapes that other tools write. They are apart from their test, since moc trips on raw
// strings.
#pragma once

namespace gx::test {

// The second benchmark's axes come after the first one's results, one of which is its own. Nothing is quoted.
constexpr const char* nvbench_csv =
    "Benchmark,Device,Device Name,T,Size (pow2),Size,Skipped,Misses,Samples,CPU Time (sec),Noise,GPU Time "
    "(sec),Noise,"
    "GlobalMem BW (bytes/sec),Samples,Batch GPU (sec),Block Size,Mode\n"
    "copy,0,Card,pair<int, float>,2^4,16,No,7,100,9e-06,0.5,2e-06,0.02,4e+09,300,1e-06,,\n"
    "copy,1,Card,I8,2^4,16,Yes,,,,,,,,,,,\n"
    "copy,1,Card,I8,2^5,32,No,9,3,9e-06,inf,3.5e-06,inf,4e+09,300,1e-06,,\n"
    "fill,0,Card,,,,No,,100,9e-06,0.5,4e-06,0.02,,300,1e-06,64,ns::fast\n"
    "fill,0,Card,,,,No,,,,,,,,300,5e-06,128,ns::fast\n";

constexpr const char* nvbench_json =
    R"({"devices": [{"id": 1, "name": "Card"}], "benchmarks": [{"name": "copy", "states": [
  {"name": "T=I8", "device": 1, "axis_values": [{"name": "T", "value": "I8"}], "summaries": null, "is_skipped": true},
  {"name": "T=F32", "device": 1, "axis_values": [{"name": "T", "value": "F32"}], "is_skipped": false, "summaries": [
    {"tag": "nv/batch/time/gpu/mean", "data": [{"name": "value", "value": "1e-06"}]},
    {"tag": "nv/cold/time/gpu/min", "data": [{"name": "value", "value": "1.5e-06"}]},
    {"tag": "nv/cold/time/gpu/mean", "data": [{"name": "value", "value": "2e-06"}]}]}]}]})";

constexpr const char* nvbench_json_of_2021 =
    R"j({"benchmarks": [{"name": "copy", "states": {"Device=0 N=2^6": {
  "device": 0, "axis_values": {"N": {"type": "int64", "value": "64"}}, "summaries": {
    "Average CPU Time (Cold)": {"value": {"value": "0.009"}}, "Average GPU Time (Cold)": {"value": {"value": "0.007"}}}}}}]})j";

constexpr const char* google_header =
    "name,iterations,real_time,cpu_time,time_unit,bytes_per_second,items_per_second,label,error_occurred,"
    "error_message,\"hits\"\n";

constexpr const char* google_rows = R"("BM_Sum/64",900,40.5,1,ns,,,,,,3
"BM_Sum/64",900,90,1,ns,,,,,,3
"BM_Sum/64",900,50,1,ns,,,,,,3
"BM_Sum/64_mean",3,60.1667,1,ns,,,,,,3
"BM_Sum/64_median",3,50,1,ns,,,,,,3
"BM_Sum/64_stddev",3,26,1,ns,,,,,,0
"BM_Sum/64_cv",3,0.43,1,,,,,,,-nan
"BM_Sum/64_max",3,90,1,ns,,,,,,3
"BM_Sum_BigO",,0.68,0.68,NlgN,,,,,,
"BM_Sum_RMS",,0.002,0.002,,,,,,,
"BM_rolling_mean",70,2,1,us,,,"a, ""b""",,,
"BM_Bad/3",,,,,,,,true,"no, device"
"BM_Absent",,,,,,,,false,"not here"
"Fix/Two<float, 4>/Rows:8/-2/min_time:0.500/real_time/threads:2",20,1.5,1,s,,,,,,
"BM_Only/8_mean",5,7,1,ms,,,,,,
"BM_Only/8_median",5,6,1,ms,,,,,,
"BM_Only/8_stddev",5,0.6,1,ms,,,,,,
"BM_Solve/iterations:10",10,1,1,ms,,,,,,
"BM_Solve/iterations:20",20,2,1,ms,,,,,,
)";

constexpr const char* google_json = R"({"context": {"host_name": "NaN box"}, "benchmarks": [
  {"name": "BM_a/8", "run_type": "iteration", "real_time": 1.0e+03, "cpu_time": 9, "time_unit": "us", "rate": Infinity},
  {"name": "BM_a/8", "run_type": "iteration", "real_time": 3.0e+03, "cpu_time": 9, "time_unit": "us", "rate": -NaN},
  {"name": "BM_a/8_p99", "run_type": "aggregate", "aggregate_name": "p99", "real_time": 3e3, "time_unit": "us"},
  {"name": "BM_a_BigO", "run_type": "aggregate", "aggregate_name": "BigO", "real_coefficient": 3, "time_unit": "us"},
  {"name": "BM_b\u0000c", "run_type": "iteration", "real_time": 4, "time_unit": "ms"},
  {"name": "BM_bad", "run_type": "iteration", "error_occurred": true, "error_message": "oh", "real_time": 0, "time_unit": "ns"}]})";

constexpr const char* workspace_with_timings = R"({"csv": "experiment,kernel,median_ms \"benchmarks\""})";
constexpr const char* another_tools_json = R"({"benchmarks": [{"name": "a", "stats": {}}]})";

}  // namespace gx::test
