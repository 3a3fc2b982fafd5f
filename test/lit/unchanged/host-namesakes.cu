// RUN: %migrate --unchanged
// In host code these names are the program's, whatever the arguments.
//--- colour.cpp
static double saturate(double value) { return value > 2 ? 2 : value; }
static long float2int(double value) { return long(value); }
long level(float value) { return float2int(float(saturate(value))); }
